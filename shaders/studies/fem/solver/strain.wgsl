// The stress or heat flux at each point. Differences from the first node make a translation exact.
import package::linalg::wide::{Wide, wideAdd, wideMulAdd};
import package::studies::fem::solver::law::{Flux, Tensor, fluxOf};
import package::studies::fem::solver::run::{
  FIRST_GRADIENT, THREADS, nodeOf, pointOf, recordSize, run, scaledAdd, vectorAt, workOf
};

@group(0) @binding(0) var<storage> unknowns: array<Wide>;
@group(0) @binding(1) var<storage, read_write> fluxes: array<Flux>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.points, false);
  if (work.end == 0) {
    return;
  }
  let point = pointOf(work.element, work.first);
  let origin = run.width * nodeOf(work.element, 0);
  var slopes: Tensor;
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
  fluxes[point] = fluxOf(point, slopes);
}
