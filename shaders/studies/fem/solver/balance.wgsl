// Adds what elements of one colour leave unbalanced at their nodes: Σ w (N b − σ ∇N), or for heat
// Σ w (N b + q·∇N).
import package::linalg::wide::{Wide, wideAdd};
import package::studies::fem::solver::run::{
  FIRST_GRADIENT, FIRST_LOAD, THREADS, Vector, WEIGHT,
  inner, nodeOf, pointOf, recordSize, records, run, scaledAdd, vectorAt, workOf
};

@group(0) @binding(0) var<storage> fluxes: array<array<Wide, 6>>;
@group(0) @binding(1) var<storage> shares: array<Wide>;
@group(0) @binding(2) var<storage, read_write> sums: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.nodes, run.collapsed != 0);
  for (var node = work.first; node < work.end; node++) {
    var force = Vector();
    for (var point = 0u; point < run.points; point++) {
      let s = fluxes[pointOf(work.element, point)];
      let record = pointOf(work.element, point) * recordSize();
      let gradient = vectorAt(record + FIRST_GRADIENT + 3 * node);
      var first = Vector(s[0], s[3], select(s[5], s[2], run.width == 2));
      if (run.width == 1) {
        first = Vector(-s[0], -s[1], -s[2]);
      }
      let resisted = Vector(
        -inner(first, gradient),
        -inner(Vector(s[3], s[1], s[4]), gradient),
        -inner(Vector(s[5], s[4], s[2]), gradient),
      );
      let net = scaledAdd(shares[node * run.points + point], vectorAt(record + FIRST_LOAD), resisted);
      force = scaledAdd(records[record + WEIGHT], net, force);
    }
    let first = run.width * nodeOf(work.element, node);
    for (var i = 0u; i < run.width; i++) {
      sums[first + i] = wideAdd(sums[first + i], force[i]);
    }
  }
}
