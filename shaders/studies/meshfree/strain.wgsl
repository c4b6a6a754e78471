// The stress at each point. Differences from the first node make a translation exact.
import package::linalg::wide::{Wide, wideAdd};
import package::studies::fem::solver::law::{Flux, Tensor, fluxOf};
import package::studies::fem::solver::run::{THREADS, pointOf, run, scaledAdd, workOf};
import package::studies::meshfree::cells::{functionAt, functions, listOf, lists};

@group(0) @binding(0) var<storage> unknowns: array<Wide>;
@group(0) @binding(1) var<storage, read_write> fluxes: array<Flux>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.points, false);
  if (work.end == 0) {
    return;
  }
  let list = listOf(work.element);
  let origin = run.width * lists[list[0]];
  var slopes = Tensor();
  for (var place = list[0]; place < list[1]; place++) {
    let own = run.width * lists[place];
    let gradient = functions[functionAt(place, work.first)].gradient;
    for (var i = 0u; i < 3; i++) {
      if (i < run.width) {
        slopes[i] = scaledAdd(wideAdd(unknowns[own + i], -unknowns[origin + i]), gradient, slopes[i]);
      }
    }
  }
  let point = pointOf(work.element, work.first);
  fluxes[point] = fluxOf(point, slopes);
}
