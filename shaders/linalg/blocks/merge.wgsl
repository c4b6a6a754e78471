// The pattern of a product: each row is the union of some rows of the right factor. Its threads mark
// its columns a window at a time, as bits, so they come out in order and a row may have any length.
// With no right factor it only sorts the left one's rows, and drops repeats.
import package::gpu::grid::groupIndex;

struct Merge {
  rows: u32,
  lanes: u32,
  hasRight: u32,
  counting: u32,
}

const THREADS = 128u;
// Of the window, for each thread.
const WORDS = 8u;
const NONE = 0xffffffffu;

@group(0) @binding(0) var<uniform> merge: Merge;
@group(0) @binding(1) var<storage> left: array<u32>;
@group(0) @binding(2) var<storage> right: array<u32>;
@group(0) @binding(3) var<storage, read_write> starts: array<u32>;
@group(0) @binding(4) var<storage, read_write> merged: array<u32>;

var<workgroup> bits: array<atomic<u32>, THREADS * WORDS>;
// For each thread: how many of its bits are set, and the least column that it saw past the window.
var<workgroup> tallies: array<vec2u, THREADS>;
var<workgroup> lastBusy: atomic<u32>;
var<workgroup> goesOn: u32;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let lanes = merge.lanes;
  let lane = thread % lanes;
  let leader = thread - lane;
  let row = (THREADS * groupIndex(id) + thread) / lanes;
  let isRow = row < merge.rows;
  var first = select(NONE, 0, isRow);
  var next = 0u;
  if (isRow && merge.counting == 0) {
    next = starts[row];
  }

  for (var turn = 1u; ; turn++) {
    var beyond = NONE;
    if (first != NONE) {
      for (var k = left[row] + lane; k < left[row + 1]; k += lanes) {
        var span = vec2u(0, 1);
        if (merge.hasRight != 0) {
          span = vec2u(right[left[k]], right[left[k] + 1]);
        }
        for (var m = span[0]; m < span[1]; m++) {
          let column = select(left[k], right[m], merge.hasRight != 0);
          let bit = column - first;
          if (bit < 32 * WORDS * lanes) {
            atomicOr(&bits[WORDS * leader + bit / 32], 1u << (bit % 32));
          } else if (column > first) {
            beyond = min(beyond, column);
          }
        }
      }
    }
    if (beyond != NONE) {
      atomicStore(&lastBusy, turn);
    }
    workgroupBarrier();
    var count = 0u;
    for (var word = 0u; word < WORDS; word++) {
      count += countOneBits(atomicLoad(&bits[WORDS * thread + word]));
    }
    tallies[thread] = vec2u(count, beyond);
    if (thread == 0) {
      goesOn = u32(atomicLoad(&lastBusy) == turn);
    }
    let isLast = workgroupUniformLoad(&goesOn) == 0;

    var at = next;
    for (var other = 0u; other < lanes; other++) {
      let tally = tallies[leader + other];
      at += select(0, tally[0], other < lane);
      next += tally[0];
      beyond = min(beyond, tally[1]);
    }
    for (var word = 0u; word < WORDS && count > 0; word++) {
      var found = atomicExchange(&bits[WORDS * thread + word], 0);
      for (; found != 0 && merge.counting == 0; found &= found - 1) {
        merged[at] = first + 32 * (WORDS * lane + word) + firstTrailingBit(found);
        at++;
      }
    }
    first = beyond;
    if (isLast) {
      break;
    }
    workgroupBarrier();
  }

  if (isRow && lane == 0) {
    if (merge.counting != 0) {
      starts[row] = next;
    } else {
      merged[row + 1] = next;
      if (row == 0) {
        merged[0] = starts[0];
      }
    }
  }
}
