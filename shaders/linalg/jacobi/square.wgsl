// squared = matrix × matrix, row by row, on a side that is a multiple of 32. A thread takes 4 × 4.
import package::gpu::grid::groupIndex;
import package::linalg::monitor::hasStopped;

@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage> matrix: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> squared: array<vec4f>;

// Its columns are the block's rows, so products are taken in reverse.
fn blockAt(blockRow: u32, blockColumn: u32) -> mat4x4f {
  let quads = side / 4;
  let at = side * blockRow + blockColumn;
  return mat4x4f(matrix[at], matrix[at + quads], matrix[at + 2 * quads], matrix[at + 3 * quads]);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  if (hasStopped()) {
    return;
  }
  let tiles = side / 32;
  let row = 8 * (groupIndex(id) / tiles) + thread.y;
  let column = 8 * (groupIndex(id) % tiles) + thread.x;
  var sum = mat4x4f();
  for (var k = 0u; k < side / 4; k += 2) {
    sum += blockAt(k, column) * blockAt(row, k) + blockAt(k + 1, column) * blockAt(row, k + 1);
  }
  for (var i = 0u; i < 4; i++) {
    squared[side * row + i * (side / 4) + column] = sum[i];
  }
}
