// For each of some shares of the unknowns: Σ r², Σ (r / stiffness)², the largest unknown and correction,
// and Σ r, where the share is of one axis.
import package::linalg::wide::Wide;

struct Measure {
  order: u32,
  width: u32,
}

// A multiple of every width.
const SHARES = 6144u;

@group(0) @binding(0) var<uniform> measure: Measure;
@group(0) @binding(1) var<storage> forces: array<Wide>;
@group(0) @binding(2) var<storage> unknowns: array<Wide>;
@group(0) @binding(3) var<storage> correction: array<Wide>;
@group(0) @binding(4) var<storage> traits: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> measures: array<array<f32, 5>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var sums = vec3f();
  var peaks = vec2f();
  for (var i = id.x; i < measure.order; i += SHARES) {
    let r = forces[i][0];
    let stiffness = traits[i / measure.width][0];
    let balanced = select(0, r / stiffness, stiffness > 0);
    sums += vec3f(r * r, balanced * balanced, r);
    peaks = max(peaks, abs(vec2f(unknowns[i][0], correction[i][0])));
  }
  measures[id.x] = array(sums[0], sums[1], peaks[0], peaks[1], sums[2]);
}
