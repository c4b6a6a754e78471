// A page of a matrix in compressed sparse rows, and the vector that it multiplies.
import constants::{LANES, LOADS};
import package::linalg::lanes::sumOfRow;
import package::linalg::real::{Real, mulAdd, real};

struct Page {
  firstRow: u32,
  endRow: u32,
  firstEntry: u32,
}

@group(0) @binding(20) var<uniform> page: Page;
@group(0) @binding(21) var<storage> rowStarts: array<u32>;
@group(0) @binding(22) var<storage> columns: array<u32>;
@group(0) @binding(23) var<storage> values: array<Real>;
@group(0) @binding(24) var<storage> vector: array<Real>;

// Thread r gets row `firstRow + r` times the vector. Every thread must call it.
fn rowTimesVector(thread: u32, firstRow: u32) -> Real {
  let row = firstRow + thread / LANES;
  var sum = real(0);
  if (row < page.endRow) {
    let end = rowStarts[row + 1] - page.firstEntry;
    for (var k = rowStarts[row] - page.firstEntry + thread % LANES; k < end; k += LOADS * LANES) {
      // No load waits on a branch, so that several are in flight at once.
      for (var load = 0u; load < LOADS; load++) {
        let at = min(k + load * LANES, end - 1);
        sum = mulAdd(select(real(0), values[at], at == k + load * LANES), vector[columns[at]], sum);
      }
    }
  }
  return sumOfRow(thread, sum);
}
