// The laws of Hooke and Fourier at a point of an element, for any shape functions.
import package::linalg::wide::{Wide, wideAdd, wideMul, wideMulAdd};
import package::studies::fem::solver::run::{
  FIRST_CONSTANT, FIRST_LOAD, PLANE_STRESS, Vector, WEIGHT,
  inner, recordSize, records, run, scaled, scaledAdd, vectorAt
};

alias Flux = array<Wide, 6>;
alias Tensor = array<Vector, 3>;

struct Coupling {
  bulk: Tensor,
  shear: Tensor,
}

fn addOuter(a: Vector, b: Vector, sum: Tensor) -> Tensor {
  return Tensor(scaledAdd(a[0], b, sum[0]), scaledAdd(a[1], b, sum[1]), scaledAdd(a[2], b, sum[2]));
}

fn divergence(gradient: Vector) -> Vector {
  if (run.width == 2) {
    return Vector(wideAdd(gradient[0], gradient[2]), gradient[1], Wide());
  }
  return gradient;
}

// Between two functions with gradients a and b, K = Σ w (λ a bᵀ + μ b aᵀ + μ (a·b) I), or for heat
// Σ w a·k b. This adds a point's part.
fn coupled(point: u32, a: Vector, b: Vector, before: Coupling) -> Coupling {
  let record = point * recordSize();
  let constants = scaled(records[record + WEIGHT], vectorAt(record + FIRST_CONSTANT));
  var sum = before;
  if (run.width == 1) {
    for (var i = 0u; i < 3; i++) {
      sum.bulk[0][0] = wideMulAdd(wideMul(constants[i], a[i]), b[i], sum.bulk[0][0]);
    }
  } else {
    sum.bulk = addOuter(scaled(constants[0], divergence(a)), divergence(b), sum.bulk);
    sum.shear = addOuter(b, scaled(constants[1], a), sum.shear);
  }
  return sum;
}

// In a plane, the third derivative h is the hoop strain: it joins the divergence, and adds 2 μ hₐ h_b
// to the first entry.
fn blockOf(coupling: Coupling) -> Tensor {
  var bulk = coupling.bulk;
  let shear = coupling.shear;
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

// The stress λ (∇·u) I + μ (∇u + ∇uᵀ) less that of restrained expansion, as xx, yy, zz, xy, yz and zx.
// Or the heat flux, −k ∇T.
fn fluxOf(point: u32, slopes: Tensor) -> Flux {
  let constants = vectorAt(point * recordSize() + FIRST_CONSTANT);
  let dilation = wideAdd(wideAdd(slopes[0][0], slopes[1][1]), slopes[2][2]);
  let pressure = wideMulAdd(constants[0], dilation, -constants[2]);
  var flux: Flux;
  for (var i = 0u; i < 3; i++) {
    let j = (i + 1) % 3;
    if (run.width == 1) {
      flux[i] = -wideMul(constants[i], slopes[0][i]);
    } else {
      flux[i] = wideMulAdd(2 * constants[1], slopes[i][i], pressure);
      flux[3 + i] = wideMul(constants[1], wideAdd(slopes[i][j], slopes[j][i]));
    }
  }
  if (run.idealisation == PLANE_STRESS) {
    flux[2] = Wide();
  }
  return flux;
}

// Adds what a point leaves unbalanced on a function N: w (N b − σ ∇N), or for heat w (N b + q·∇N).
fn unbalanced(point: u32, s: Flux, share: Wide, gradient: Vector, force: Vector) -> Vector {
  let record = point * recordSize();
  var first = Vector(s[0], s[3], select(s[5], s[2], run.width == 2));
  if (run.width == 1) {
    first = Vector(-s[0], -s[1], -s[2]);
  }
  let resisted = Vector(
    -inner(first, gradient),
    -inner(Vector(s[3], s[1], s[4]), gradient),
    -inner(Vector(s[5], s[4], s[2]), gradient),
  );
  let net = scaledAdd(share, vectorAt(record + FIRST_LOAD), resisted);
  return scaledAdd(records[record + WEIGHT], net, force);
}
