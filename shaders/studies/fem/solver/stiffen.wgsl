// Adds elements of one colour to a page of the matrix. No two share a node, so no two threads share a
// block. A task is a pair of nodes with gradients a and b: K = Σ w (λ a bᵀ + μ b aᵀ + μ (a·b) I), or for
// heat Σ w a·k b. In a plane, the third derivative h is the hoop strain: it joins the divergence, and
// adds 2 μ hₐ h_b to the first entry.
import package::linalg::blocks::making::{madeAt, madePage, offsetOf, setMade};
import package::linalg::blocks::page::holds;
import package::linalg::wide::{Wide, wideAdd, wideMul, wideMulAdd};
import package::studies::fem::solver::run::{
  FIRST_CONSTANT, FIRST_GRADIENT, THREADS, Vector, WEIGHT,
  nodeOf, pointOf, recordSize, records, run, scaled, scaledAdd, vectorAt, workOf
};

alias Tensor = array<Vector, 3>;

fn addOuter(a: Vector, b: Vector, sum: Tensor) -> Tensor {
  return Tensor(scaledAdd(a[0], b, sum[0]), scaledAdd(a[1], b, sum[1]), scaledAdd(a[2], b, sum[2]));
}

fn divergence(gradient: Vector) -> Vector {
  if (run.width == 2) {
    return Vector(wideAdd(gradient[0], gradient[2]), gradient[1], Wide());
  }
  return gradient;
}

fn stiffness(element: u32, first: u32, second: u32) -> Tensor {
  var bulk = Tensor();
  var shear = Tensor();
  for (var point = 0u; point < run.points; point++) {
    let record = pointOf(element, point) * recordSize();
    let constants = scaled(records[record + WEIGHT], vectorAt(record + FIRST_CONSTANT));
    let a = vectorAt(record + FIRST_GRADIENT + 3 * first);
    let b = vectorAt(record + FIRST_GRADIENT + 3 * second);
    if (run.width == 1) {
      for (var i = 0u; i < 3; i++) {
        bulk[0][0] = wideMulAdd(wideMul(constants[i], a[i]), b[i], bulk[0][0]);
      }
    } else {
      bulk = addOuter(scaled(constants[0], divergence(a)), divergence(b), bulk);
      shear = addOuter(b, scaled(constants[1], a), shear);
    }
  }
  let isPlane = run.width == 2;
  let trace = wideAdd(wideAdd(shear[0][0], shear[1][1]), select(shear[2][2], Wide(), isPlane));
  bulk[0][0] = wideAdd(bulk[0][0], select(Wide(), 2 * shear[2][2], isPlane));
  for (var i = 0u; i < 3; i++) {
    bulk[i][i] = wideAdd(bulk[i][i], trace);
    for (var j = 0u; j < 3; j++) {
      bulk[i][j] = wideAdd(bulk[i][j], shear[i][j]);
    }
  }
  return bulk;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.nodes * (run.nodes + 1) / 2, run.collapsed != 0);
  for (var task = work.first; task < work.end; task++) {
    // Each node with itself, then with the next, and so on: every pair comes once.
    let first = task % run.nodes;
    let second = (first + task / run.nodes) % run.nodes;
    let pair = vec2u(nodeOf(work.element, first), nodeOf(work.element, second));
    if (!holds(madePage, pair[0]) && !holds(madePage, pair[1])) {
      continue;
    }
    let values = stiffness(work.element, first, second);
    for (var side = 0u; side <= u32(first != second); side++) {
      if (!holds(madePage, pair[side])) {
        continue;
      }
      let offset = offsetOf(pair[side], pair[1 - side]);
      for (var i = 0u; i < 3; i++) {
        for (var j = 0u; j < 3; j++) {
          if (max(i, j) < run.width) {
            let at = offset + select(i * run.width + j, j * run.width + i, side == 1);
            setMade(at, wideAdd(madeAt(at), values[i][j]));
          }
        }
      }
    }
  }
}
