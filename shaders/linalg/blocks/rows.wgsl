// A page of blocks times a vector. Threads side by side take the rows of a block, and then the next
// blocks, so that their loads fall together.
import constants::WIDTH;
import package::linalg::blocks::page::{lower, page, pattern, upper};
import package::linalg::real::{Real, add, mulAdd, real};

const THREADS = 256u;

@group(0) @binding(24) var<storage> vector: array<Real>;

var<workgroup> ofLanes: array<Real, THREADS>;

@if(WIDE) fn valueAt(at: u32) -> Real { return Real(upper[at], lower[at]); }
@if(!WIDE) fn valueAt(at: u32) -> Real { return upper[at]; }

fn rowsPerGroup() -> u32 {
  return THREADS / (page.lanes * page.height);
}

// How many of a workgroup's threads get a value of the product.
fn valuesFrom(firstRow: u32) -> u32 {
  return (min(firstRow + rowsPerGroup(), page.endRow) - min(firstRow, page.endRow)) * page.height;
}

// Thread t gets value `firstRow × height + t` of the product. Every thread must call it.
fn rowTimesVector(thread: u32, firstRow: u32) -> Real {
  let height = page.height;
  let lanes = page.lanes;
  let count = valuesFrom(firstRow);
  var sum = real(0);
  if (thread < count * lanes) {
    let row = firstRow + thread / (height * lanes);
    let end = pattern[row + 1];
    for (var k = pattern[row] + (thread / height) % lanes; k < end; k += lanes) {
      let at = ((k - page.firstPlace) * height + thread % height) * WIDTH;
      let column = pattern[k] * WIDTH;
      for (var j = 0u; j < WIDTH; j++) {
        sum = mulAdd(valueAt(at + j), vector[column + j], sum);
      }
    }
  }
  if (lanes == 1) {
    return sum;
  }
  workgroupBarrier();
  ofLanes[thread] = sum;
  workgroupBarrier();
  sum = real(0);
  if (thread < count) {
    let first = (thread / height) * height * lanes + thread % height;
    for (var lane = 0u; lane < lanes; lane++) {
      sum = add(sum, ofLanes[first + lane * height]);
    }
  }
  return sum;
}
