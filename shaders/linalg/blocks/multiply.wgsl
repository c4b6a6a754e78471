// made += left × right, over the rows of one page of the right factor. A thread has one entry of a
// block, in every `lanes`th column of a row.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::making::{madeAt, offsetOf, setMade};
import package::linalg::blocks::page::{LARGEST, Page, holds, lower, offsetAt, page, pattern, upper};
import package::linalg::wide::{Wide, wideMulAdd};

const LEFT = 1u;
const RIGHT = 2u;

// Which factor `lower` belongs to, if either.
@group(0) @binding(0) var<uniform> wideFactor: u32;
@group(0) @binding(1) var<uniform> rightPage: Page;
@group(0) @binding(2) var<storage> rightPattern: array<u32>;
@group(0) @binding(3) var<storage> rightUpper: array<f32>;

fn lowerOf(factor: u32, at: u32) -> f32 {
  if (factor == wideFactor) {
    return lower[at];
  }
  return 0;
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let depth = page.width;
  let width = rightPage.width;
  let size = page.height * width;
  let index = 128 * groupIndex(id) + thread;
  let row = page.firstRow + index / (size * page.lanes);
  if (row >= page.endRow) {
    return;
  }
  let lane = (index / size) % page.lanes;
  let entry = index % size;
  for (var k = pattern[row]; k < pattern[row + 1]; k++) {
    let inner = pattern[k];
    if (!holds(rightPage, inner)) {
      continue;
    }
    var factors = array<Wide, LARGEST>();
    for (var l = 0u; l < LARGEST; l++) {
      if (l < depth) {
        let at = offsetAt(page, k) + (entry / width) * depth + l;
        factors[l] = Wide(upper[at], lowerOf(LEFT, at));
      }
    }
    let end = rightPattern[inner + 1];
    for (var m = rightPattern[inner]; m < end; m++) {
      let column = rightPattern[m];
      if ((column & (page.lanes - 1)) != lane) {
        continue;
      }
      let to = offsetOf(row, column) + entry;
      var sum = madeAt(to);
      for (var l = 0u; l < LARGEST; l++) {
        if (l < depth) {
          let at = offsetAt(rightPage, m) + l * width + entry % width;
          sum = wideMulAdd(factors[l], Wide(rightUpper[at], lowerOf(RIGHT, at)), sum);
        }
      }
      setMade(to, sum);
    }
  }
}
