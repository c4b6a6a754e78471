// The stress at each point, λ (∇·u) I + μ (∇u + ∇uᵀ) less that of restrained expansion, as xx, yy, zz,
// xy, yz and zx. Or the heat flux, −k ∇T. Differences from the first node make a translation exact.
import package::linalg::wide::{Wide, wideAdd, wideMul, wideMulAdd};
import package::studies::fem::solver::run::{
  FIRST_CONSTANT, FIRST_GRADIENT, PLANE_STRESS, THREADS, Vector,
  nodeOf, pointOf, recordSize, run, scaledAdd, vectorAt, workOf
};

@group(0) @binding(0) var<storage> unknowns: array<Wide>;
@group(0) @binding(1) var<storage, read_write> fluxes: array<array<Wide, 6>>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.points, false);
  if (work.end == 0) {
    return;
  }
  let point = pointOf(work.element, work.first);
  let origin = run.width * nodeOf(work.element, 0);
  var slopes: array<Vector, 3>;
  var hoop = Wide();
  for (var node = 0u; node < run.nodes; node++) {
    let own = run.width * nodeOf(work.element, node);
    let gradient = vectorAt(point * recordSize() + FIRST_GRADIENT + 3 * node);
    for (var i = 0u; i < 3; i++) {
      if (i < run.width) {
        slopes[i] = scaledAdd(wideAdd(unknowns[own + i], -unknowns[origin + i]), gradient, slopes[i]);
      }
    }
    hoop = wideMulAdd(unknowns[own], gradient[2], hoop);
  }
  if (run.width == 2) {
    slopes[0][2] = Wide();
    slopes[1][2] = Wide();
    slopes[2][2] = hoop;
  }

  let constants = vectorAt(point * recordSize() + FIRST_CONSTANT);
  let dilation = wideAdd(wideAdd(slopes[0][0], slopes[1][1]), slopes[2][2]);
  let pressure = wideMulAdd(constants[0], dilation, -constants[2]);
  var flux: array<Wide, 6>;
  for (var i = 0u; i < 3; i++) {
    let j = (i + 1) % 3;
    if (run.width == 1) {
      flux[i] = -wideMul(constants[i], slopes[0][i]);
    } else {
      flux[i] = wideMulAdd(2 * constants[1], slopes[i][i], pressure);
      flux[3 + i] = wideMul(constants[1], wideAdd(slopes[i][j], slopes[j][i]));
    }
  }
  if (run.idealisation == PLANE_STRESS) {
    flux[2] = Wide();
  }
  fluxes[point] = flux;
}
