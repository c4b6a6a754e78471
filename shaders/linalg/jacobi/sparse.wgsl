// One sweep of a page of a CSR matrix.
import package::gpu::grid::groupIndex;
import package::linalg::csr::{page, rowTimesVector, vector};
import package::linalg::jacobi::relax::relax;
import package::linalg::lanes::{ROWS_PER_GROUP, THREADS};
import package::linalg::monitor::hasStopped;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  if (hasStopped()) {
    return;
  }
  let first = page.firstRow + groupIndex(id) * ROWS_PER_GROUP;
  let product = rowTimesVector(thread, first);
  let row = first + thread;
  if (thread < ROWS_PER_GROUP && row < page.endRow) {
    relax(row, vector[row], product);
  }
}
