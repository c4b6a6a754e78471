// P = (I − damping × D⁻¹ A) P₀, where P₀ moves each node with its aggregate, as a rigid body. A weak
// neighbour counts as part of the row's own aggregate, so that P stays sparse and keeps rigid motions. With no
// damping, a node follows all the coarse nodes of its row equally. A task is a column of a block.
import package::linalg::blocks::making::{THREADS, columnOf, madePage, madePattern, madeUpper, shareOf};
import package::linalg::blocks::page::{LARGEST, page, pattern, upper};
import package::linalg::multigrid::nodes::{nodes, rigidShare};

@group(0) @binding(0) var<uniform> damping: f32;
// What filter.wgsl made, with each node's aggregate in place of its row's start.
@group(0) @binding(1) var<storage> links: array<u32>;
@group(0) @binding(2) var<storage> centres: array<vec4f>;
@group(0) @binding(3) var<storage> inverse: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let height = madePage.height;
  let width = madePage.width;
  let share = shareOf(id, thread, width);
  let row = share.row;
  for (var task = share.first; task < share.end; task += madePage.lanes) {
    let aggregate = columnOf(task, width);
    let centre = centres[aggregate];
    let motion = task % width;
    var own = 1 / f32(madePattern[row + 1] - madePattern[row]);
    var forces = array<f32, LARGEST>();
    if (damping != 0) {
      own = f32(links[row] == aggregate);
      for (var k = pattern[row]; k < pattern[row + 1]; k++) {
        if (links[links[k]] == aggregate) {
          let node = nodes[pattern[k]];
          for (var j = 0u; j < height; j++) {
            let moved = rigidShare(node, j, centre, motion);
            for (var i = 0u; i < LARGEST; i++) {
              if (i < height) {
                forces[i] += upper[((k - page.firstPlace) * height + i) * height + j] * moved;
              }
            }
          }
        }
      }
    }
    for (var i = 0u; i < height; i++) {
      var value = own * rigidShare(nodes[row], i, centre, motion);
      for (var j = 0u; j < LARGEST; j++) {
        if (j < height) {
          value -= damping * inverse[(row * height + i) * height + j] * forces[j];
        }
      }
      madeUpper[((task / width) * height + i) * width + motion] = value;
    }
  }
}
