// Gives the number, and the offset from the query, of each neighbour that is in one tree.
import constants::AXES;
import package::scatter::batch::{THREADS, batch, queryOf};
import package::scatter::place::{Place, offsetOf};

struct Tree {
  first: u32,
  count: u32,
}

// Where the Earth's centre is, and what turns a height above the equator's plane into its normal's.
struct Globe {
  x: f32,
  y: f32,
  z: f32,
  polar: f32,
}

@group(0) @binding(0) var<uniform> tree: Tree;
@group(0) @binding(1) var<uniform> nearest: u32;
@group(0) @binding(2) var<uniform> globe: Globe;
@group(0) @binding(3) var<storage> points: array<Place>;
@group(0) @binding(4) var<storage> ids: array<u32>;
@group(0) @binding(5) var<storage> queries: array<Place>;
@group(0) @binding(6) var<storage> order: array<u32>;
@group(0) @binding(7) var<storage> slots: array<u32>;
@group(0) @binding(8) var<storage, read_write> members: array<u32>;
@group(0) @binding(9) var<storage, read_write> offsets: array<f32>;

// East, north and the rise above the query's own level, or with two axes no rise. It keeps its length.
@if(GLOBE) fn turned(offset: vec3f, query: Place) -> vec3f {
  let normal = vec3f(query[0][0] - globe.x, query[1][0] - globe.y, globe.polar * (query[2][0] - globe.z));
  let up = normalize(normal);
  let level = length(up.xy);
  let east = select(vec3f(-up.y, up.x, 0) / max(level, 1e-12), vec3f(0, 1, 0), level < 1e-12);
  let parts = offset * mat3x3f(east, cross(up, east), up);
  let flat = length(parts.xy);
  var rise = 0.0;
  var along = length(offset);
  if (AXES == 3) {
    // The level falls below the tangent plane, by Euler's curvature in that direction.
    let bent = flat * flat + (globe.polar - 1) * level * level * parts.y * parts.y;
    let height = length(normal) + parts.z;
    let sum = sqrt(height * height + bent) + abs(height);
    let fall = select(sum, bent / sum, height > 0);
    rise = parts.z + fall;
    along = sqrt(max(0, flat * flat - fall * (parts.z + rise)));
  }
  return vec3f(along * select(parts.xy / max(flat, 1e-30), vec2f(1, 0), flat < 1e-30), rise);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let q = queryOf(id, thread);
  if (q >= batch.count) {
    return;
  }
  let query = queries[order[batch.first + q]];
  for (var j = 0u; j < nearest; j++) {
    let slot = slots[j * batch.stride + q] - tree.first;
    if (slot >= tree.count) {
      continue;
    }
    members[j * batch.stride + q] = tree.first + ids[slot];
    var offset = offsetOf(points[slot], query);
    @if(GLOBE) {
      offset = turned(offset, query);
    }
    for (var axis = 0u; axis < AXES; axis++) {
      offsets[(j * AXES + axis) * batch.stride + q] = offset[axis];
    }
  }
}
