// The squared norm of the residual that an update stands for, as partial sums.
import package::linalg::sums::{Sums, THREADS, publish};
import package::linalg::wide::Wide;

struct Stretch {
  offset: u32,
  order: u32,
}

@group(0) @binding(0) var<uniform> stretch: Stretch;
@group(0) @binding(1) var<storage> update: array<f32>;
@group(0) @binding(2) var<storage> weights: array<f32>;

@compute @workgroup_size(THREADS)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  var sum = 0.0;
  for (var i = id.x * THREADS + thread; i < stretch.order; i += groups.x * THREADS) {
    let residual = weights[i] * update[stretch.offset + i];
    sum += residual * residual;
  }
  publish(thread, id.x, Sums(Wide(sum, 0)));
}
