// made += left × right, over the rows of one page of the right factor. A task is a row of a block.
import package::linalg::blocks::making::{THREADS, columnOf, madeLower, madePage, madeUpper, shareOf};
import package::linalg::blocks::page::{ABSENT, LARGEST, Page, isOnPage, lower, offsetOf, page, upper};
import package::linalg::wide::{Wide, wideMulAdd};

const LEFT = 1u;
const RIGHT = 2u;

// Which factor `lower` belongs to, if either.
@group(0) @binding(0) var<uniform> wideFactor: u32;
@group(0) @binding(1) var<uniform> leftPage: Page;
@group(0) @binding(2) var<storage> leftPattern: array<u32>;
@group(0) @binding(3) var<storage> leftUpper: array<f32>;

fn lowerOf(factor: u32, at: u32) -> f32 {
  if (factor == wideFactor) {
    return lower[at];
  }
  return 0;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let height = madePage.height;
  let depth = page.height;
  let width = page.width;
  let share = shareOf(id, thread, height);
  for (var task = share.first; task < share.end; task += madePage.lanes) {
    let column = columnOf(task, height);
    var sums: array<Wide, LARGEST>;
    for (var j = 0u; j < LARGEST; j++) {
      if (j < width) {
        sums[j] = Wide(madeUpper[task * width + j], madeLower[task * width + j]);
      }
    }
    let end = leftPattern[share.row + 1];
    for (var k = leftPattern[share.row]; k < end; k++) {
      // Threads search apart, and then multiply together.
      var offset = ABSENT;
      for (; k < end; k++) {
        if (isOnPage(leftPattern[k])) {
          offset = offsetOf(leftPattern[k], column);
        }
        if (offset != ABSENT) {
          break;
        }
      }
      if (offset == ABSENT) {
        break;
      }
      let ofLeft = ((k - leftPage.firstPlace) * height + task % height) * depth;
      for (var l = 0u; l < depth; l++) {
        let a = Wide(leftUpper[ofLeft + l], lowerOf(LEFT, ofLeft + l));
        for (var j = 0u; j < LARGEST; j++) {
          if (j < width) {
            let at = offset + l * width + j;
            sums[j] = wideMulAdd(a, Wide(upper[at], lowerOf(RIGHT, at)), sums[j]);
          }
        }
      }
    }
    for (var j = 0u; j < LARGEST; j++) {
      if (j < width) {
        madeUpper[task * width + j] = sums[j][0];
        madeLower[task * width + j] = sums[j][1];
      }
    }
  }
}
