import constants::DIMENSION;
import package::scatter::place::Vector;

@if(SOLID) alias Matrix = mat3x3f;
@if(!SOLID) alias Matrix = mat2x2f;

struct Principal {
  // A column each.
  axes: Matrix,
  variances: Vector,
}

// Jacobi's rotations. One is exact in a plane, and four sweeps reach the rounding of an f32 in space.
fn principalOf(covariance: Matrix) -> Principal {
  var c = covariance;
  var axes = Matrix();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    axes[axis][axis] = 1;
  }
  for (var sweep = 0u; sweep < 3 * DIMENSION - 5; sweep++) {
    for (var p = 0u; p < DIMENSION; p++) {
      for (var q = p + 1; q < DIMENSION; q++) {
        let d = c[q][q] - c[p][p];
        let both = vec2f(d, 2 * c[p][q]) / max(max(abs(d), abs(2 * c[p][q])), 1e-36);
        let tangent = select(both[1], -both[1], d < 0) / max(abs(both[0]) + length(both), 1e-30);
        let cosine = inverseSqrt(1 + tangent * tangent);
        let turn = mat2x2f(cosine, tangent * cosine, -tangent * cosine, cosine);
        for (var i = 0u; i < DIMENSION; i++) {
          let column = turn * vec2f(c[p][i], c[q][i]);
          c[p][i] = column[0];
          c[q][i] = column[1];
          let axis = turn * vec2f(axes[p][i], axes[q][i]);
          axes[p][i] = axis[0];
          axes[q][i] = axis[1];
        }
        for (var i = 0u; i < DIMENSION; i++) {
          let row = turn * vec2f(c[i][p], c[i][q]);
          c[i][p] = row[0];
          c[i][q] = row[1];
        }
      }
    }
  }
  var variances = Vector();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    variances[axis] = c[axis][axis];
  }
  return Principal(axes, variances);
}
