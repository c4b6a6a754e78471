// Adds what a run of cells leaves unbalanced at each node.
import package::gpu::grid::groupIndex;
import package::linalg::wide::{Wide, wideAdd};
import package::studies::fem::solver::law::{Flux, unbalanced};
import package::studies::fem::solver::run::{THREADS, Vector, pointOf, run};
import package::studies::meshfree::cells::{functionAt, functions, placeIn};
import package::studies::meshfree::gathering::{cellAt, gathering, placesAround};

@group(0) @binding(0) var<storage> fluxes: array<Flux>;
@group(0) @binding(1) var<storage, read_write> sums: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let index = THREADS * groupIndex(id) + thread;
  if (index >= gathering.rowCount) {
    return;
  }
  let node = gathering.firstRow + index;
  let around = placesAround(node);
  var force = Vector();
  for (var k = around[0]; k < around[1]; k++) {
    let cell = cellAt(k);
    let place = placeIn(cell, node);
    for (var point = 0u; point < run.points; point++) {
      let own = functions[functionAt(place, point)];
      force = unbalanced(pointOf(cell, point), fluxes[pointOf(cell, point)], own.value, own.gradient, force);
    }
  }
  for (var i = 0u; i < run.width; i++) {
    sums[run.width * node + i] = wideAdd(sums[run.width * node + i], force[i]);
  }
}
