// y = A z for a page of a wide matrix of blocks, with the dot products of krylov/dots.wgsl.
import package::linalg::blocks::page::page;
import package::linalg::blocks::rows::{THREADS, rowTimesVector, rowsPerGroup, valuesFrom, vector};
import package::linalg::krylov::dots::tallied;
import package::linalg::monitor::hasStopped;
import package::linalg::sums::{Sums, publish};
import package::linalg::wide::Wide;

@group(0) @binding(0) var<uniform> firstSlot: u32;
@group(0) @binding(1) var<storage, read_write> product: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  if (hasStopped()) {
    return;
  }
  var sums: Sums;
  let stride = groups.x * rowsPerGroup();
  for (var first = page.firstRow + id.x * rowsPerGroup(); first < page.endRow; first += stride) {
    let y = rowTimesVector(thread, first);
    let at = first * page.height + thread;
    if (thread < valuesFrom(first)) {
      product[at] = y;
      sums = tallied(sums, at, vector[at], y);
    }
  }
  publish(thread, firstSlot + id.x, sums);
}
