// Makes one level of a tree's boxes. The lowest also copies its places into their order.
import constants::DIMENSION;
import package::gpu::grid::groupIndex;
import package::linalg::wide::{Wide, wideAdd};
import package::scatter::place::{Box, EMPTY, Place, halfOf, offsetOf};

struct Level {
  count: u32,
  leaves: u32,
  leafLength: u32,
  nodes: u32,
}

@group(0) @binding(0) var<uniform> level: Level;
@group(0) @binding(1) var<storage> places: array<Place>;
@group(0) @binding(2) var<storage> order: array<u32>;
@group(0) @binding(3) var<storage, read_write> points: array<Place>;
@group(0) @binding(4) var<storage, read_write> boxes: array<Box>;

// The margin for rounding is relative, so the box of a repeated point is that point.
fn around(a: Box, b: Box) -> Box {
  if (a.half[0][0] < 0) {
    return b;
  }
  if (b.half[0][0] < 0) {
    return a;
  }
  let offset = offsetOf(b.centre, a.centre);
  let low = min(-halfOf(a), offset - halfOf(b));
  let high = max(halfOf(a), offset + halfOf(b));
  var box = Box();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    box.centre[axis] = wideAdd(a.centre[axis], Wide(0.5 * (low[axis] + high[axis]), 0));
    box.half[axis][0] = 0.5000005 * (high[axis] - low[axis]);
  }
  return box;
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 128 * groupIndex(id) + thread;
  if (i >= level.nodes) {
    return;
  }
  let node = level.nodes + i;
  if (level.nodes < level.leaves) {
    boxes[node] = around(boxes[2 * node], boxes[2 * node + 1]);
    return;
  }
  var box = Box();
  box.half[0][0] = EMPTY;
  for (var slot = i * level.leafLength; slot < min(level.count, (i + 1) * level.leafLength); slot++) {
    let place = places[order[slot]];
    points[slot] = place;
    box = around(box, Box(place, Place()));
  }
  boxes[node] = box;
}
