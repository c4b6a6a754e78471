import package::linalg::monitor::judge;
import package::linalg::sums::{THREADS, totals};

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
  let sums = totals(thread);
  if (thread == 0) {
    judge(sums[0][0]);
  }
}
