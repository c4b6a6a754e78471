// The inverse of each diagonal block, with held unknowns left out. It is L⁻ᵀ L⁻¹, where D = L Lᵀ:
// in f32, plain elimination would spoil the stiff directions of a block that also has soft ones.
// It also writes each node's traits, and L⁻ᵀ times random signs: noise with as much energy in soft
// directions as in stiff ones, from which the search for the largest eigenvalue starts.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::page::{LARGEST, offsetAt, page, pattern, upper};
import package::linalg::krylov::dots::shadow;
import package::linalg::multigrid::nodes::{distanceOf, isHeld, nodes, translations};

// The nodes of an aggregate may lie on a line, and then do not resist one of its rotations.
const OWN_SHIFT = 1e-5;
const COMMON_SHIFT = 1e-9;

@group(0) @binding(0) var<storage, read_write> inverse: array<f32>;
@group(0) @binding(1) var<storage, read_write> traits: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> noise: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = page.firstRow + 64 * groupIndex(id) + thread;
  if (row >= page.endRow || pattern[row] == pattern[row + 1]) {
    return;
  }
  var offset = 0u;
  var nearest = 1e30;
  for (var k = pattern[row]; k < pattern[row + 1]; k++) {
    let apart = distanceOf(row, pattern[k]);
    nearest = select(nearest, min(nearest, apart), apart > 0);
    offset = select(offset, offsetAt(page, k), pattern[k] == row);
  }
  let size = page.height;
  var largest = 0.0;
  for (var i = 0u; i < translations; i++) {
    largest = max(largest, upper[offset + i * size + i]);
  }
  traits[row] = vec2f(largest, nearest);
  var factor: array<array<f32, LARGEST>, LARGEST>;
  var root: array<array<f32, LARGEST>, LARGEST>;
  for (var i = 0u; i < size; i++) {
    var pivot = upper[offset + i * size + i] * (1 + OWN_SHIFT) + COMMON_SHIFT * largest;
    for (var j = 0u; j < i; j++) {
      var sum = upper[offset + i * size + j];
      for (var k = 0u; k < j; k++) {
        sum -= factor[i][k] * factor[j][k];
      }
      factor[i][j] = sum * root[j][j];
      pivot -= factor[i][j] * factor[i][j];
    }
    if (pivot > 1e-30 && !isHeld(nodes[row], i)) {
      root[i][i] = inverseSqrt(pivot);
      for (var j = 0u; j < i; j++) {
        for (var k = 0u; k <= j; k++) {
          root[i][k] -= root[i][i] * factor[i][j] * root[j][k];
        }
      }
    }
  }
  for (var i = 0u; i < size; i++) {
    var start = 0.0;
    for (var j = 0u; j < size; j++) {
      var sum = 0.0;
      for (var k = max(i, j); k < size; k++) {
        sum += root[k][i] * root[k][j];
      }
      inverse[(row * size + i) * size + j] = sum;
      start += root[j][i] * shadow(row * size + j);
    }
    noise[row * size + i] = start;
  }
}
