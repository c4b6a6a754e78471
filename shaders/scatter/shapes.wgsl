// The shape functions of moving least squares at each query. fit.ts gives the method.
import constants::{CURVED_GAIN, DIMENSION, LEAST_PIVOT, LEAST_VARIANCE, TERMS, THIN, THIN_GAIN, TIE};
import package::scatter::axes::{Matrix, principalOf};
import package::scatter::batch::{THREADS, batch, queryOf};
import package::scatter::place::Vector;
import package::scatter::weights::weightAt;

struct Fit {
  neighbours: u32,
  gain: f32,
}

@group(0) @binding(0) var<uniform> fit: Fit;
@group(0) @binding(1) var<storage> offsets: array<f32>;
@group(0) @binding(2) var<storage, read_write> functions: array<f32>;
@group(0) @binding(3) var<storage, read_write> slopes: array<f32>;
@group(0) @binding(4) var<storage, read_write> survey: array<f32>;

alias Terms = array<f32, TERMS>;

var<private> query: u32;
// The unit of length is the distance to the edge of the support.
var<private> perLength: f32;
var<private> edge: Vector;
var<private> nearest: Vector;
var<private> isTied: bool;
var<private> perWeight: f32 = 1;
// The basis is in the principal axes of the neighbours, about their centroid.
var<private> centroid: Vector;
var<private> whitening: Matrix;
// L of the moments L Lᵀ, with 1 over its diagonal. A term that is dropped has a column of zeros.
var<private> factor: array<Terms, TERMS>;
// The share that is kept of each orthonormal polynomial.
var<private> kept: Terms;

fn offsetTo(j: u32) -> Vector {
  var offset = Vector();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    offset[axis] = offsets[(j * DIMENSION + axis) * batch.stride + query];
  }
  return offset;
}

struct Neighbour {
  // From the centroid. It goes by way of the nearest, which singular weights put the centroid on.
  place: Vector,
  weight: f32,
  // The weight's gradient, as the query and the edge move.
  slope: Vector,
}

fn neighbourAt(j: u32) -> Neighbour {
  let offset = offsetTo(j);
  let scaled = offset * perLength;
  let r = min(1, length(scaled));
  let w = perWeight * select(weightAt(r), vec2f(1, 0), isTied);
  return Neighbour((offset - nearest) * perLength - centroid, w[0], w[1] * (r * r * edge - scaled));
}

// 1, t, and the products of two of t.
fn basisAt(place: Vector) -> Terms {
  let t = place * whitening;
  var p = Terms();
  p[0] = 1;
  for (var a = 0u; a < min(DIMENSION, TERMS - 1); a++) {
    p[1 + a] = t[a];
    for (var b = 0u; b <= a && TERMS > DIMENSION + 1; b++) {
      p[1 + DIMENSION + a * (a + 1) / 2 + b] = t[a] * t[b];
    }
  }
  return p;
}

fn basisSlope(place: Vector, axis: u32) -> Terms {
  let t = place * whitening;
  var p = Terms();
  for (var a = 0u; a < min(DIMENSION, TERMS - 1); a++) {
    p[1 + a] = whitening[a][axis];
    for (var b = 0u; b <= a && TERMS > DIMENSION + 1; b++) {
      p[1 + DIMENSION + a * (a + 1) / 2 + b] = t[a] * whitening[b][axis] + t[b] * whitening[a][axis];
    }
  }
  return p;
}

fn inner(a: Terms, b: Terms) -> f32 {
  var sum = 0f;
  for (var i = 0u; i < TERMS; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

// Takes the first `count` orthonormal polynomials out of each term. Those first become their values.
fn eliminated(terms: Terms, count: u32) -> Terms {
  var p = terms;
  for (var i = 0u; i < count; i++) {
    p[i] *= factor[i][i];
    for (var j = i + 1; j < TERMS; j++) {
      p[j] -= factor[j][i] * p[i];
    }
  }
  return p;
}

fn solved(terms: Terms) -> Terms {
  var x = eliminated(terms, TERMS);
  for (var i = 0u; i < TERMS; i++) {
    x[i] *= kept[i];
  }
  for (var back = 1u; back <= TERMS; back++) {
    let i = TERMS - back;
    for (var j = i + 1; j < TERMS; j++) {
      x[i] -= factor[j][i] * x[j];
    }
    x[i] *= factor[i][i];
  }
  return x;
}

fn findCentroid() {
  var total = 0f;
  var sum = Vector();
  for (var j = 0u; j < fit.neighbours; j++) {
    let neighbour = neighbourAt(j);
    total += neighbour.weight;
    sum += neighbour.weight * neighbour.place;
  }
  perWeight = 1 / total;
  centroid = sum * perWeight;
}

// It gives the gain that is then allowed.
fn findAxes() -> f32 {
  var covariance = Matrix();
  for (var j = 0u; j < fit.neighbours; j++) {
    let neighbour = neighbourAt(j);
    for (var axis = 0u; axis < DIMENSION; axis++) {
      covariance[axis] += neighbour.weight * neighbour.place[axis] * neighbour.place;
    }
  }
  let principal = principalOf(covariance);
  var least = 1e30f;
  var most = 1e-30f;
  for (var axis = 0u; axis < DIMENSION; axis++) {
    least = min(least, max(0, principal.variances[axis]));
    most = max(most, principal.variances[axis]);
  }
  for (var axis = 0u; axis < DIMENSION; axis++) {
    let variance = principal.variances[axis];
    whitening[axis] = principal.axes[axis] * select(0, inverseSqrt(max(variance, 1e-36)), variance > LEAST_VARIANCE * most);
  }
  return fit.gain * clamp(THIN * sqrt(least / most), THIN_GAIN, 1);
}

fn factorise() {
  var sizes = Terms();
  for (var j = 0u; j < fit.neighbours; j++) {
    let neighbour = neighbourAt(j);
    let p = basisAt(neighbour.place);
    for (var a = 0u; a < TERMS; a++) {
      let weighted = neighbour.weight * p[a];
      sizes[a] += weighted * p[a];
      @if(!ORTHOGONAL) for (var b = 0u; b < a; b++) {
        factor[a][b] += weighted * p[b];
      }
    }
  }
  for (var i = 0u; i < TERMS; i++) {
    // The inner products of what is left of this term with what is left of each later one.
    var column = Terms();
    @if(ORTHOGONAL) for (var j = 0u; j < fit.neighbours; j++) {
      let neighbour = neighbourAt(j);
      let p = eliminated(basisAt(neighbour.place), i);
      for (var a = i; a < TERMS; a++) {
        column[a] += neighbour.weight * p[i] * p[a];
      }
    }
    @if(!ORTHOGONAL) for (var a = i; a < TERMS; a++) {
      column[a] = select(factor[a][i], sizes[i], a == i);
      for (var b = 0u; b < i; b++) {
        column[a] -= factor[a][b] * factor[i][b];
      }
    }
    factor[i][i] = select(0, inverseSqrt(max(column[i], 1e-30)), column[i] > LEAST_PIVOT * sizes[i]);
    for (var a = i + 1; a < TERMS; a++) {
      factor[a][i] = column[a] * factor[i][i];
    }
  }
}

// It gives the number of terms that are not kept whole.
fn fade(here: Vector, gain: f32) -> u32 {
  let gains = eliminated(basisAt(here), TERMS);
  var dropped = 0u;
  for (var i = 0u; i < TERMS; i++) {
    let limit = select(gain, min(gain, CURVED_GAIN) * gain, i > DIMENSION);
    let isWild = i > 0 && abs(gains[i]) > limit;
    let share = select(1, limit / max(abs(gains[i]), limit), isWild);
    kept[i] = share * share;
    dropped += u32(isWild || factor[i][i] == 0);
  }
  return dropped;
}

// φⱼ = wⱼ pⱼ · γ, where A γ = p. The nearest takes what makes the sum 1.
fn writeFunctions(gamma: Terms) {
  var sum = 0f;
  for (var j = 1u; j < fit.neighbours; j++) {
    let neighbour = neighbourAt(j);
    let value = neighbour.weight * inner(basisAt(neighbour.place), gamma);
    functions[j * batch.stride + query] = value;
    sum += value;
  }
  functions[query] = 1 - sum;
}

// ∂φⱼ = wⱼ pⱼ · ∂γ + ∂wⱼ pⱼ · γ, where A ∂γ = ∂p − ∂A γ.
fn writeSlopes(here: Vector, gamma: Terms) {
  var change = array<Terms, DIMENSION>();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    change[axis] = basisSlope(here, axis);
  }
  for (var j = 0u; j < fit.neighbours; j++) {
    let neighbour = neighbourAt(j);
    let p = basisAt(neighbour.place);
    let pull = neighbour.slope * inner(p, gamma);
    for (var axis = 0u; axis < DIMENSION; axis++) {
      for (var i = 0u; i < TERMS; i++) {
        change[axis][i] -= pull[axis] * p[i];
      }
    }
  }
  for (var axis = 0u; axis < DIMENSION; axis++) {
    change[axis] = solved(change[axis]);
  }
  var sum = Vector();
  for (var j = 1u; j < fit.neighbours; j++) {
    let neighbour = neighbourAt(j);
    let p = basisAt(neighbour.place);
    let pull = neighbour.slope * inner(p, gamma);
    for (var axis = 0u; axis < DIMENSION; axis++) {
      let slope = perLength * (neighbour.weight * inner(p, change[axis]) + pull[axis]);
      slopes[(j * DIMENSION + axis) * batch.stride + query] = slope;
      sum[axis] += slope;
    }
  }
  for (var axis = 0u; axis < DIMENSION; axis++) {
    slopes[axis * batch.stride + query] = -sum[axis];
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  query = queryOf(id, thread);
  if (query >= batch.count) {
    return;
  }
  let reach = length(offsetTo(fit.neighbours));
  perLength = select(0, 1 / max(reach, 1e-30), reach > 0);
  edge = offsetTo(fit.neighbours) * perLength;
  nearest = offsetTo(0);
  isTied = length(nearest) >= (1 - TIE) * reach;
  findCentroid();
  let here = -nearest * perLength - centroid;
  var gain = fit.gain;
  if (TERMS > 1) {
    gain = findAxes();
  }
  factorise();
  let dropped = fade(here, gain);
  let gamma = solved(basisAt(here));
  writeFunctions(gamma);
  @if(SLOPES) {
    writeSlopes(here, gamma);
  }
  survey[query] = length(nearest);
  survey[batch.stride + query] = reach;
  survey[2 * batch.stride + query] = f32(dropped);
}
