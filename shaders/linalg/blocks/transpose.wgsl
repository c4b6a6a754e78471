// Copies a page of a matrix into a page of its transpose. A thread has one row of each block of a row.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::making::{madePage, madeUpper, offsetOf};
import package::linalg::blocks::page::{holds, offsetAt, page, pattern, upper};

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let index = 128 * groupIndex(id) + thread;
  let row = page.firstRow + index / page.height;
  if (row >= page.endRow) {
    return;
  }
  let i = index % page.height;
  for (var k = pattern[row]; k < pattern[row + 1]; k++) {
    if (holds(madePage, pattern[k])) {
      let to = offsetOf(pattern[k], row);
      for (var j = 0u; j < page.width; j++) {
        madeUpper[to + j * page.height + i] = upper[offsetAt(page, k) + i * page.width + j];
      }
    }
  }
}
