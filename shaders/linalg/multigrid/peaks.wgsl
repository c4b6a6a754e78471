// The largest xᵀ D x of any node, in each of some shares of a page.
import package::linalg::blocks::page::{offsetAt, page, pattern, upper};
import package::linalg::multigrid::invert::OWN_SHIFT;

const PEAKS = 16384u;

@group(0) @binding(0) var<uniform> firstPeak: u32;
@group(0) @binding(1) var<storage> vector: array<f32>;
@group(0) @binding(2) var<storage, read_write> peaks: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = page.height;
  var peak = peaks[firstPeak + id.x];
  for (var row = page.firstRow + id.x; row < page.endRow; row += PEAKS) {
    var offset = 0u;
    for (var k = pattern[row]; k < pattern[row + 1]; k++) {
      offset = select(offset, offsetAt(page, k), pattern[k] == row);
    }
    var energy = 0.0;
    for (var at = 0u; at < size * size; at++) {
      let entry = upper[offset + at] * select(1, 1 + OWN_SHIFT, at / size == at % size);
      energy += entry * vector[row * size + at / size] * vector[row * size + at % size];
    }
    peak = max(peak, energy);
  }
  peaks[firstPeak + id.x] = peak;
}
