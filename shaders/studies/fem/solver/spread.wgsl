// Extrapolates the stress or flux of elements of one colour to their nodes, and adds it up there.
import package::linalg::wide::{Wide, wideMulAdd};
import package::studies::fem::solver::run::{THREADS, nodeOf, pointOf, run, workOf};

@group(0) @binding(0) var<storage> fluxes: array<array<Wide, 6>>;
@group(0) @binding(1) var<storage> shares: array<Wide>;
@group(0) @binding(2) var<storage, read_write> sums: array<array<Wide, 6>>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.nodes, run.collapsed != 0);
  for (var node = work.first; node < work.end; node++) {
    var sum = sums[nodeOf(work.element, node)];
    for (var point = 0u; point < run.points; point++) {
      for (var i = 0u; i < 6; i++) {
        sum[i] = wideMulAdd(shares[node * run.points + point], fluxes[pointOf(work.element, point)][i], sum[i]);
      }
    }
    sums[nodeOf(work.element, node)] = sum;
  }
}
