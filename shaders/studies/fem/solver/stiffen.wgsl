// Adds elements of one colour to a page of the matrix. No two share a node, so no two threads share a
// block. A task is a pair of nodes.
import package::studies::fem::solver::law::{Coupling, blockOf, coupled};
import package::studies::fem::solver::pair::{addPair, isOnPage};
import package::studies::fem::solver::run::{
  FIRST_GRADIENT, THREADS, nodeOf, pointOf, recordSize, run, vectorAt, workOf
};

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.nodes * (run.nodes + 1) / 2, run.collapsed != 0);
  for (var task = work.first; task < work.end; task++) {
    // Each node with itself, then with the next, and so on: every pair comes once.
    let first = task % run.nodes;
    let second = (first + task / run.nodes) % run.nodes;
    let pair = vec2u(nodeOf(work.element, first), nodeOf(work.element, second));
    if (!isOnPage(pair)) {
      continue;
    }
    var sum = Coupling();
    for (var point = pointOf(work.element, 0); point < pointOf(work.element, run.points); point++) {
      let at = point * recordSize() + FIRST_GRADIENT;
      sum = coupled(point, vectorAt(at + 3 * first), vectorAt(at + 3 * second), sum);
    }
    addPair(pair, blockOf(sum), first != second);
  }
}
