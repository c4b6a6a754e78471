// The pattern of a product: each row is the union of some rows of the right factor. A thread finds its
// columns a window at a time, as bits, so they come out in order and a row may have any length.
import package::gpu::grid::groupIndex;

struct Merge {
  rows: u32,
  counting: u32,
}

const WORDS = 16u;
const NONE = 0xffffffffu;

@group(0) @binding(0) var<uniform> merge: Merge;
@group(0) @binding(1) var<storage> left: array<u32>;
@group(0) @binding(2) var<storage> right: array<u32>;
@group(0) @binding(3) var<storage, read_write> merged: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = 64 * groupIndex(id) + thread;
  if (row >= merge.rows) {
    return;
  }
  var next = merged[row];
  var bits: array<u32, WORDS>;
  for (var first = 0u; first != NONE;) {
    var beyond = NONE;
    for (var k = left[row]; k < left[row + 1]; k++) {
      let end = right[left[k] + 1];
      for (var m = right[left[k]]; m < end; m++) {
        let column = right[m];
        let bit = column - first;
        if (bit < 32 * WORDS) {
          bits[bit / 32] |= 1u << (bit % 32);
        } else if (column > first) {
          beyond = min(beyond, column);
        }
      }
    }
    for (var word = 0u; word < WORDS; word++) {
      for (var found = bits[word]; found != 0; found &= found - 1) {
        if (merge.counting == 0) {
          merged[next] = first + 32 * word + firstTrailingBit(found);
        }
        next++;
      }
      bits[word] = 0;
    }
    first = beyond;
  }
  if (merge.counting != 0) {
    merged[row] = next;
  }
}
