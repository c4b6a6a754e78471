// Gradients in f32 would strain a rigid motion, which ruins a slender part. This makes Σ ∇φ = 0 and
// Σ ∇φ xᵀ = I hold in wide precision, by giving what they lack to the cell's own nodes.
import package::linalg::multigrid::nodes::Node;
import package::linalg::wide::{Wide, wideAdd};
import package::studies::fem::solver::law::Tensor;
import package::studies::fem::solver::run::{
  FIRST_GRADIENT, THREADS, Vector, nodeOf, pointOf, recordSize, run, scaledAdd, vectorAt, workOf
};
import package::studies::meshfree::cells::{functionAt, functions, listOf, lists, placeIn};

@group(0) @binding(0) var<storage> positions: array<Node>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.points, false);
  if (work.end == 0) {
    return;
  }
  let point = work.first;
  let origin = positions[nodeOf(work.element, 0)].position;
  var sum = Vector();
  // By the axis of x.
  var lack = Tensor();
  for (var j = 0u; j < 3; j++) {
    lack[j][j] = Wide(f32(j < run.width), 0);
  }
  let list = listOf(work.element);
  for (var place = list[0]; place < list[1]; place++) {
    let gradient = functions[functionAt(place, point)].gradient;
    for (var j = 0u; j < 3; j++) {
      sum[j] = wideAdd(sum[j], gradient[j]);
      lack[j] = scaledAdd(wideAdd(origin[j], -positions[lists[place]].position[j]), gradient, lack[j]);
    }
  }
  for (var a = 0u; a < run.nodes; a++) {
    let at = functionAt(placeIn(work.element, nodeOf(work.element, a)), point);
    let own = vectorAt(pointOf(work.element, point) * recordSize() + FIRST_GRADIENT + 3 * a);
    var gradient = scaledAdd(Wide(-f32(a == 0), 0), sum, functions[at].gradient);
    for (var j = 0u; j < 3; j++) {
      gradient = scaledAdd(own[j], lack[j], gradient);
    }
    functions[at].gradient = gradient;
  }
}
