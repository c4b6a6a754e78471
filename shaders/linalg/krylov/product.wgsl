// y = A z for a page of a CSR matrix, with the dot products of dots.wgsl.
import package::linalg::csr::{page, rowTimesVector, vector};
import package::linalg::krylov::dots::tallied;
import package::linalg::lanes::{ROWS_PER_GROUP, THREADS};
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
  let stride = groups.x * ROWS_PER_GROUP;
  for (var first = page.firstRow + id.x * ROWS_PER_GROUP; first < page.endRow; first += stride) {
    let y = rowTimesVector(thread, first);
    let row = first + thread;
    if (thread < ROWS_PER_GROUP && row < page.endRow) {
      product[row] = y;
      sums = tallied(sums, row, vector[row], y);
    }
  }
  publish(thread, firstSlot + id.x, sums);
}
