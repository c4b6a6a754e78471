// P = (I − damping × D⁻¹ A) P₀, where P₀ moves each node with its aggregate, as a rigid body. A weak
// neighbour counts as part of the row's own aggregate, so that P stays sparse and keeps rigid motions.
// With no damping, a node follows all the coarse nodes of its row equally. A thread has one motion.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::making::{madePage, madePattern, madeUpper, offsetOf};
import package::linalg::blocks::page::{LARGEST, offsetAt, page, pattern, upper};
import package::linalg::multigrid::nodes::{Node, nodes, rigidShare};

@group(0) @binding(0) var<uniform> damping: f32;
// The aggregate that each place of the pattern counts as.
@group(0) @binding(1) var<storage> links: array<u32>;
@group(0) @binding(2) var<storage> centres: array<Node>;
@group(0) @binding(3) var<storage> inverse: array<f32>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let height = madePage.height;
  let width = madePage.width;
  let index = 128 * groupIndex(id) + thread;
  let row = page.firstRow + index / width;
  if (row >= page.endRow) {
    return;
  }
  let motion = index % width;

  var own = 0u;
  for (var k = pattern[row]; damping != 0 && k < pattern[row + 1]; k++) {
    let aggregate = links[k];
    own = select(own, aggregate, pattern[k] == row);
    let node = nodes[pattern[k]];
    let centre = centres[aggregate];
    var moved = array<f32, LARGEST>();
    for (var j = 0u; j < LARGEST; j++) {
      if (j < height) {
        moved[j] = rigidShare(node, j, centre, motion);
      }
    }
    let to = offsetOf(row, aggregate) + motion;
    for (var i = 0u; i < height; i++) {
      var force = madeUpper[to + i * width];
      for (var j = 0u; j < LARGEST; j++) {
        if (j < height) {
          force += upper[offsetAt(page, k) + i * height + j] * moved[j];
        }
      }
      madeUpper[to + i * width] = force;
    }
  }

  let end = madePattern[row + 1];
  for (var k = madePattern[row]; k < end; k++) {
    let to = offsetAt(madePage, k) + motion;
    let share = select(f32(madePattern[k] == own), 1 / f32(end - madePattern[row]), damping == 0);
    var forces = array<f32, LARGEST>();
    for (var j = 0u; j < LARGEST; j++) {
      if (j < height) {
        forces[j] = madeUpper[to + j * width];
      }
    }
    for (var i = 0u; i < height; i++) {
      var value = share * rigidShare(nodes[row], i, centres[madePattern[k]], motion);
      for (var j = 0u; j < LARGEST; j++) {
        if (j < height) {
          value -= damping * inverse[(row * height + i) * height + j] * forces[j];
        }
      }
      madeUpper[to + i * width] = value;
    }
  }
}
