// Copies every `stride`th cell of a page of heights to a frame.
import package::gpu::grid::groupIndex;
import package::linalg::wide::Wide;

struct Page {
  columns: u32,
  stride: u32,
  samples: u32,
  firstCell: u32,
  cells: u32,
}

@group(0) @binding(0) var<uniform> page: Page;
@group(0) @binding(1) var<storage> heights: array<Wide>;
@group(0) @binding(2) var<storage, read_write> frame: array<f32>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  let across = (page.columns + page.stride - 1) / page.stride;
  let cell = page.stride * ((i / across) * page.columns + i % across);
  if (i < page.samples && cell >= page.firstCell && cell - page.firstCell < page.cells) {
    frame[i] = heights[cell - page.firstCell][0];
  }
}
