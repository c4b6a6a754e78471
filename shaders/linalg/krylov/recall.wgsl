// The fourth dot product of flexible conjugate gradients: z·s, where s is A times the last direction.
import package::linalg::monitor::hasStopped;
import package::linalg::sums::{Sums, THREADS, publish};
import package::linalg::wide::{Wide, wideMulAdd};

struct Recall {
  order: u32,
  firstSlot: u32,
}

@group(0) @binding(0) var<uniform> recall: Recall;
@group(0) @binding(1) var<storage> vector: array<Wide>;
@group(0) @binding(2) var<storage> image: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  if (hasStopped()) {
    return;
  }
  var sums: Sums;
  for (var i = id.x; i < recall.order; i += groups.x * THREADS) {
    sums[3] = wideMulAdd(vector[i], image[i], sums[3]);
  }
  publish(thread, recall.firstSlot + id.x / THREADS, sums);
}
