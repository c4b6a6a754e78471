// Adds what elements of one colour leave unbalanced at their nodes.
import package::linalg::wide::{Wide, wideAdd};
import package::studies::fem::solver::law::{Flux, unbalanced};
import package::studies::fem::solver::run::{
  FIRST_GRADIENT, THREADS, Vector, nodeOf, pointOf, recordSize, run, vectorAt, workOf
};

@group(0) @binding(0) var<storage> fluxes: array<Flux>;
@group(0) @binding(1) var<storage> shares: array<Wide>;
@group(0) @binding(2) var<storage, read_write> sums: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.nodes, run.collapsed != 0);
  for (var node = work.first; node < work.end; node++) {
    var force = Vector();
    for (var point = 0u; point < run.points; point++) {
      let own = pointOf(work.element, point);
      let gradient = vectorAt(own * recordSize() + FIRST_GRADIENT + 3 * node);
      force = unbalanced(own, fluxes[own], shares[node * run.points + point], gradient, force);
    }
    let first = run.width * nodeOf(work.element, node);
    for (var i = 0u; i < run.width; i++) {
      sums[first + i] = wideAdd(sums[first + i], force[i]);
    }
  }
}
