// Adds a run of cells to a page of the matrix. A workgroup has a row, and a thread gathers each of its
// blocks from the cells that both nodes reach into, so no two threads share a block.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::making::madePattern;
import package::studies::fem::solver::law::{Coupling, blockOf, coupled};
import package::studies::fem::solver::pair::{addPair, isOnPage};
import package::studies::fem::solver::run::{THREADS, pointOf, run};
import package::studies::meshfree::cells::{functionAt, functions, lists, placeIn};
import package::studies::meshfree::gathering::{cellAt, gathering, placesAround};

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  if (groupIndex(id) >= gathering.rowCount) {
    return;
  }
  let row = gathering.firstRow + groupIndex(id);
  let around = placesAround(row);
  if (around[0] == around[1]) {
    return;
  }
  for (var entry = madePattern[row] + thread; entry < madePattern[row + 1]; entry += THREADS) {
    let column = madePattern[entry];
    if (column < row || !isOnPage(vec2u(row, column))) {
      continue;
    }
    var sum = Coupling();
    for (var k = around[0]; k < around[1]; k++) {
      let cell = cellAt(k);
      let other = placeIn(cell, column);
      if (lists[other] != column) {
        continue;
      }
      let own = placeIn(cell, row);
      for (var point = 0u; point < run.points; point++) {
        let a = functions[functionAt(own, point)].gradient;
        sum = coupled(pointOf(cell, point), a, functions[functionAt(other, point)].gradient, sum);
      }
    }
    addPair(vec2u(row, column), blockOf(sum), row != column);
  }
}
