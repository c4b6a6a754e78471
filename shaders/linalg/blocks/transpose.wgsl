// Copies one page of a matrix into its transpose. A task is a row of a block.
import package::linalg::blocks::making::{THREADS, columnOf, madePage, madeUpper, shareOf};
import package::linalg::blocks::page::{isOnPage, offsetOf, page, upper};

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let share = shareOf(id, thread, page.width);
  for (var task = share.first; task < share.end; task += madePage.lanes) {
    let column = columnOf(task, page.width);
    if (isOnPage(column)) {
      let offset = offsetOf(column, share.row) + task % page.width;
      for (var j = 0u; j < page.height; j++) {
        madeUpper[task * page.height + j] = upper[offset + j * page.width];
      }
    }
  }
}
