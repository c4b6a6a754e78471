// The inverse of each diagonal block, by Gauss–Jordan elimination, with held unknowns left out.
// It also writes each node's traits, and the random signs that the search for the largest eigenvalue
// starts from.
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
  var a: array<array<f32, LARGEST>, LARGEST>;
  for (var i = 0u; i < size; i++) {
    for (var j = 0u; j < size; j++) {
      a[i][j] = upper[offset + i * size + j];
    }
    a[i][i] += OWN_SHIFT * a[i][i] + COMMON_SHIFT * largest;
  }
  for (var k = 0u; k < size; k++) {
    let counts = a[k][k] > 1e-30 && !isHeld(nodes[row], k);
    let pivot = select(0, 1 / a[k][k], counts);
    a[k][k] = 1;
    for (var j = 0u; j < size; j++) {
      a[k][j] *= pivot;
    }
    for (var i = 0u; i < size; i++) {
      if (i != k) {
        let factor = a[i][k];
        a[i][k] = 0;
        for (var j = 0u; j < size; j++) {
          a[i][j] -= factor * a[k][j];
        }
      }
    }
  }
  for (var i = 0u; i < size; i++) {
    noise[row * size + i] = select(0, shadow(row * size + i), i < translations);
    for (var j = 0u; j < size; j++) {
      inverse[(row * size + i) * size + j] = a[min(i, j)][max(i, j)];
    }
  }
}
