// Takes a sample's fit, with its derivatives brought back from the metric, if it is sound: Σ |φ| is
// small, Σ φ o = 0, and Σ ∇φ oᵀ = I, for the offsets o. Otherwise it takes its own nodes' shares.
import constants::{MOST_ERROR, MOST_GAIN, MOST_SLOPE_ERROR, NEGLIGIBLE};
import package::scatter::batch::{THREADS, batch, queryOf};
import package::studies::meshfree::rows::{PLAIN, firstEntry, firstValue, rows, rules, sampled, values};

struct Vetting {
  axes: u32,
  inner: u32,
}

struct Metric {
  xx: f32,
  yx: f32,
  yy: f32,
  zx: f32,
  zy: f32,
  zz: f32,
}

@group(0) @binding(0) var<uniform> vetting: Vetting;
@group(0) @binding(1) var<uniform> metric: Metric;
@group(0) @binding(2) var<storage> order: array<u32>;
@group(0) @binding(3) var<storage> offsets: array<f32>;
@group(0) @binding(4) var<storage> functions: array<f32>;
@group(0) @binding(5) var<storage> slopes: array<f32>;
@group(0) @binding(6) var<storage> ownShares: array<f32>;

// Of a neighbour's x, y and z. A plane has its y twice.
fn placesOf(j: u32, q: u32) -> vec3u {
  return (j * vetting.axes + vec3u(0, 1, vetting.axes - 1)) * batch.stride + q;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let q = queryOf(id, thread);
  if (q >= batch.count) {
    return;
  }
  let sample = order[batch.first + q];
  let row = firstEntry(sample);
  let start = firstValue(sample);
  let k = sampled.neighbours;
  let used = vec3f(1, 1, f32(vetting.axes == 3));
  let edge = placesOf(k, q);
  let reach = length(used * vec3f(offsets[edge.x], offsets[edge.y], offsets[edge.z]));
  let back = mat3x3f(metric.xx, 0, 0, metric.yx, metric.yy, 0, metric.zx, metric.zy, metric.zz);

  var gain = 0.0;
  var moment = vec3f();
  var moments = mat3x3f(-1, 0, 0, 0, -1, 0, 0, 0, -used.z);
  for (var j = 0u; j < k; j++) {
    let at = placesOf(j, q);
    let offset = used * vec3f(offsets[at.x], offsets[at.y], offsets[at.z]);
    let slope = used * vec3f(slopes[at.x], slopes[at.y], slopes[at.z]);
    let value = functions[j * batch.stride + q];
    gain += abs(value);
    moment += value * offset;
    moments += mat3x3f(slope * offset.x, slope * offset.y, slope * offset.z);
    if (abs(value) + reach * dot(abs(slope), used) < NEGLIGIBLE) {
      rows[row + j] = rows[row + k];
    } else {
      values[start + j] = vec4f(back * slope, value);
    }
  }

  let errors = max(abs(moments[0]), max(abs(moments[1]), abs(moments[2])));
  let hasSlopes = sample >= vetting.inner || all(errors <= vec3f(MOST_SLOPE_ERROR));
  if (rules[sample] != PLAIN && gain <= MOST_GAIN && length(moment) <= MOST_ERROR * reach && hasSlopes) {
    return;
  }
  rules[sample] = PLAIN;
  for (var j = 0u; j < k; j++) {
    rows[row + j] = rows[row + k];
    values[start + j] = vec4f();
  }
  for (var a = 0u; a < sampled.own; a++) {
    values[start + k + a] = vec4f(0, 0, 0, ownShares[sample * sampled.own + a]);
  }
}
