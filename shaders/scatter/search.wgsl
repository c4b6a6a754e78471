// Finds the nearest points of one tree, and merges them with those of the trees before it.
import constants::NEAREST;
import package::scatter::batch::{THREADS, batch, queryOf};
import package::scatter::place::{Box, Place, Vector, halfOf, offsetOf};

struct Tree {
  first: u32,
  count: u32,
  leaves: u32,
  leafLength: u32,
}

const FAR = 1e30f;

@group(0) @binding(0) var<uniform> tree: Tree;
@group(0) @binding(1) var<storage> points: array<Place>;
@group(0) @binding(2) var<storage> ids: array<u32>;
@group(0) @binding(3) var<storage> boxes: array<Box>;
@group(0) @binding(4) var<storage> queries: array<Place>;
@group(0) @binding(5) var<storage> order: array<u32>;
@group(0) @binding(6) var<storage> leftOut: array<u32>;
@group(0) @binding(7) var<storage, read_write> squares: array<f32>;
@group(0) @binding(8) var<storage, read_write> slots: array<u32>;

// The squares of the distances to a node's box, and to its centre.
fn gapTo(node: u32, query: Place) -> vec2f {
  let box = boxes[node];
  let offset = offsetOf(box.centre, query);
  let gap = max(abs(offset) - halfOf(box), Vector());
  return vec2f(dot(gap, gap), dot(offset, offset));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let q = queryOf(id, thread);
  if (q >= batch.count) {
    return;
  }
  let query = queries[order[batch.first + q]];
  var own = ~0u;
  @if(LEAVES_OUT) {
    own = leftOut[order[batch.first + q]];
  }
  // The list is indexed by constants alone once its loops are unrolled, so it stays in registers.
  var best = array<f32, NEAREST>();
  var found = array<u32, NEAREST>();
  for (var j = 0u; j < NEAREST; j++) {
    best[j] = FAR;
    if (tree.first > 0) {
      best[j] = squares[j * batch.stride + q];
      found[j] = slots[j * batch.stride + q];
    }
  }

  // A bit of `pending` marks a level above whose other child is still to be seen. There is no stack.
  var node = 1u;
  var pending = 0u;
  var isDone = false;
  while (node > 0) {
    // The threads of a group all find their next leaves, and then read them side by side.
    while (node > 0 && (isDone || node < tree.leaves)) {
      let worst = best[NEAREST - 1];
      if (!isDone) {
        let left = gapTo(2 * node, query);
        let right = gapTo(2 * node + 1, query);
        let goesRight = right[0] < left[0] || (right[0] == left[0] && right[1] < left[1]);
        node = 2 * node + u32(goesRight);
        pending = 2 * pending + u32(max(left[0], right[0]) < worst);
        isDone = min(left[0], right[0]) >= worst;
      } else if (pending > 0) {
        let up = countTrailingZeros(pending);
        node = (node >> up) ^ 1;
        pending = (pending >> up) ^ 1;
        isDone = gapTo(node, query)[0] >= worst;
      } else {
        node = 0;
      }
    }
    if (node == 0) {
      break;
    }
    let start = (node - tree.leaves) * tree.leafLength;
    for (var slot = start; slot < min(tree.count, start + tree.leafLength); slot++) {
      let offset = offsetOf(points[slot], query);
      var square = dot(offset, offset);
      @if(LEAVES_OUT) {
        square = select(square, FAR, tree.first + ids[slot] == own);
      }
      if (square < best[NEAREST - 1]) {
        for (var i = 1u; i < NEAREST; i++) {
          let j = NEAREST - i;
          found[j] = select(select(found[j], tree.first + slot, square < best[j]), found[j - 1], square < best[j - 1]);
          best[j] = max(best[j - 1], min(best[j], square));
        }
        found[0] = select(found[0], tree.first + slot, square < best[0]);
        best[0] = min(best[0], square);
      }
    }
    isDone = true;
  }

  for (var j = 0u; j < NEAREST; j++) {
    squares[j * batch.stride + q] = best[j];
    slots[j * batch.stride + q] = found[j];
  }
}
