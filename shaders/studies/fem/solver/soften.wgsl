// Reduced integration with hourglass control (Flanagan and Belytschko, 1981). The first record becomes
// the element's mean. Each mode Γ then gives γ = Γ − (Γ·x) ḡ, which no linear field excites, and a
// stiffness c γ γᵀ I: that of a point with the gradient (γ, 0, 0) and μ = −λ.
import package::linalg::multigrid::nodes::Node;
import package::linalg::wide::{Wide, wideAdd, wideDiv, wideMulAdd};
import package::studies::fem::solver::run::{
  FIRST_CONSTANT, FIRST_GRADIENT, PLANE_STRESS, THREADS, Vector, WEIGHT,
  inner, nodeOf, pointOf, recordSize, records, run, scaledAdd, vectorAt, workOf
};

// CalculiX's c is 0.0005 E V Σ|ḡ|² for the eight nodes of a brick.
const RESISTANCE = 0.004;

@group(0) @binding(0) var<uniform> modes: u32;
@group(0) @binding(1) var<storage> positions: array<Node>;
@group(0) @binding(2) var<storage> hourglass: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, 1, false);
  if (work.end == 0) {
    return;
  }
  let size = recordSize();
  let mean = pointOf(work.element, 0) * size;
  let end = mean + run.points * size;
  var volume = Wide();
  for (var at = mean; at < end; at += size) {
    volume = wideAdd(volume, records[at + WEIGHT]);
  }
  var squares = 0.0;
  for (var i = size - 1; i > WEIGHT; i--) {
    var sum = Wide();
    for (var at = mean; at < end; at += size) {
      sum = wideMulAdd(records[at + WEIGHT], records[at + i], sum);
    }
    sum = wideDiv(sum, volume);
    records[mean + i] = sum;
    if (i >= FIRST_GRADIENT && (i - FIRST_GRADIENT) % 3 < run.width) {
      squares += sum[0] * sum[0];
    }
  }
  records[mean + WEIGHT] = volume;
  for (var at = mean + size; at < end; at++) {
    records[at] = Wide();
  }

  let lambda = records[mean + FIRST_CONSTANT][0];
  let mu = records[mean + FIRST_CONSTANT + 1][0];
  let ratio = lambda / select(2 * lambda + 2 * mu, lambda + 2 * mu, run.idealisation == PLANE_STRESS);
  let stiffness = Wide(2 * mu * (1 + ratio), 0);
  for (var mode = 0u; mode < modes; mode++) {
    let record = mean + (mode + 1) * size;
    records[record + WEIGHT] = Wide(RESISTANCE / f32(run.nodes) * volume[0] * squares, 0);
    records[record + FIRST_CONSTANT] = -stiffness;
    records[record + FIRST_CONSTANT + 1] = stiffness;
    var moment = Vector();
    for (var node = 0u; node < run.nodes; node++) {
      moment = scaledAdd(hourglass[mode * run.nodes + node], positions[nodeOf(work.element, node)].position, moment);
    }
    for (var node = 0u; node < run.nodes; node++) {
      let at = FIRST_GRADIENT + 3 * node;
      records[record + at] = wideAdd(hourglass[mode * run.nodes + node], -inner(moment, vectorAt(mean + at)));
    }
  }
}
