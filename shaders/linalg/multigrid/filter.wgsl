// A copy of a pattern, in which each weak link leads back to its own row. A link is weak if it is much
// longer than the shortest at both its ends, or if they differ much in stiffness.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::page::pattern;
import package::linalg::multigrid::nodes::distanceOf;

struct Limits {
  rows: u32,
  reach: f32,
  contrast: f32,
}

@group(0) @binding(0) var<uniform> limits: Limits;
@group(0) @binding(1) var<storage> traits: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> links: array<u32>;

const LANES = 8u;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = (128 * groupIndex(id) + thread) / LANES;
  if (row >= limits.rows) {
    return;
  }
  if (thread % LANES == 0) {
    links[row + 1] = pattern[row + 1];
    if (row == 0) {
      links[0] = pattern[0];
    }
  }
  for (var k = pattern[row] + thread % LANES; k < pattern[row + 1]; k += LANES) {
    let column = pattern[k];
    let least = min(traits[row], traits[column]);
    let most = max(traits[row], traits[column]);
    let isNear = distanceOf(min(row, column), max(row, column)) < limits.reach * most[1];
    links[k] = select(row, column, isNear && most[0] <= limits.contrast * least[0]);
  }
}
