// Moves frames of weather into a ring, as sky.wgsl reads them.
import package::gpu::grid::groupIndex;

const MISSING = 1e30;

struct Packing {
  // Of the frames. The ring repeats the first column where the grid goes round the globe.
  columns: u32,
  ringColumns: u32,
  rows: u32,
  planes: u32,
  mask: u32,
  firstFrame: u32,
  frames: u32,
  gain: f32,
}

@group(0) @binding(0) var<uniform> packing: Packing;
// By frame, plane, field and node. They are taken as bits, since WGSL need not honour NaN.
@group(0) @binding(1) var<storage> incoming: array<u32>;
@group(0) @binding(2) var<storage, read_write> ring: array<vec2f>;

fn valueAt(i: u32) -> f32 {
  let bits = incoming[i];
  return select(packing.gain * bitcast<f32>(bits), MISSING, (bits & 0x7f800000) == 0x7f800000);
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  let nodes = packing.ringColumns * packing.rows;
  let records = packing.planes * nodes;
  if (i >= packing.frames * records) {
    return;
  }
  let node = i % nodes;
  let cells = packing.columns * packing.rows;
  let cell = (node / packing.ringColumns) * packing.columns + (node % packing.ringColumns) % packing.columns;
  let first = 2 * (i / nodes) * cells + cell;
  let values = vec2f(valueAt(first), valueAt(first + cells));
  let frame = packing.firstFrame + i / records;
  ring[2 * ((frame & packing.mask) * records + i % records)] = values;
  if (frame > 0) {
    ring[2 * (((frame - 1) & packing.mask) * records + i % records) + 1] = values;
  }
}
