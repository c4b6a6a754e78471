// u = v₀ + Σ φⱼ (vⱼ − v₀), so that only the differences between neighbours are rounded to f32.
import constants::SLOPES;
import package::linalg::wide::{Wide, rounded, wideAdd};
import package::scatter::batch::{THREADS, batch, queryOf};

struct Combining {
  neighbours: u32,
  queries: u32,
}

@group(0) @binding(0) var<uniform> combining: Combining;
@group(0) @binding(1) var<storage> gathered: array<Wide>;
@group(0) @binding(2) var<storage> functions: array<f32>;
@group(0) @binding(3) var<storage> slopes: array<f32>;
@group(0) @binding(4) var<storage> survey: array<f32>;
@group(0) @binding(5) var<storage> order: array<u32>;
@group(0) @binding(6) var<storage, read_write> values: array<Wide>;
@group(0) @binding(7) var<storage, read_write> details: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let q = queryOf(id, thread);
  if (q >= batch.count) {
    return;
  }
  let base = gathered[q];
  var sum = 0f;
  var gradient = vec3f();
  for (var j = 1u; j < combining.neighbours; j++) {
    let value = gathered[j * batch.stride + q];
    let rise = rounded(value[0] - base[0]) + (value[1] - base[1]);
    sum += rise * functions[j * batch.stride + q];
    for (var axis = 0u; axis < SLOPES; axis++) {
      gradient[axis] += rise * slopes[(j * SLOPES + axis) * batch.stride + q];
    }
  }
  let query = order[batch.first + q];
  values[query] = wideAdd(base, Wide(sum, 0));
  for (var i = 0u; i < 3; i++) {
    details[i * combining.queries + query] = survey[i * batch.stride + q];
  }
  for (var axis = 0u; axis < SLOPES; axis++) {
    details[(3 + axis) * combining.queries + query] = gradient[axis];
  }
}
