// z += Δz, on the cells that a page of each has in common.
import package::gpu::grid::groupIndex;
import package::linalg::real::{Real, widened};
import package::linalg::wide::{Wide, wideAdd};

struct Stretch {
  cells: u32,
  inHeights: u32,
  inUnknowns: u32,
}

@group(0) @binding(0) var<uniform> stretch: Stretch;
@group(0) @binding(1) var<storage> unknowns: array<Real>;
@group(0) @binding(2) var<storage, read_write> heights: array<Wide>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  if (i < stretch.cells) {
    let cell = stretch.inHeights + i;
    heights[cell] = wideAdd(heights[cell], widened(unknowns[stretch.inUnknowns + i]));
  }
}
