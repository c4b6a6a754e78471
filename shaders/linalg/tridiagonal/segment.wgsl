// Cyclic reduction as the joining of segments. A segment is a run of rows in which every unknown
// but the last has been eliminated. Joining two eliminates the unknown between them.
import package::linalg::real::{Real, div, mul, mulAdd, real};

// An unknown in terms of the one before its segment, and the last one in it.
struct Affine {
  constant: Real,
  before: Real,
  last: Real,
}

// Its first unknown, and its last row: lower x[before] + diagonal x[last] + upper x[last + 1] = rhs.
struct Segment {
  first: Affine,
  lower: Real,
  diagonal: Real,
  upper: Real,
  rhs: Real,
}

struct Joint {
  joined: Segment,
  eliminated: Affine,
}

fn oneRow(lower: Real, diagonal: Real, upper: Real, rhs: Real) -> Segment {
  return Segment(Affine(real(0), real(0), real(1)), lower, diagonal, upper, rhs);
}

fn join(left: Segment, right: Segment) -> Joint {
  let scale = div(real(1), mulAdd(left.upper, right.first.before, left.diagonal));
  let middle = Affine(
    mul(mulAdd(-left.upper, right.first.constant, left.rhs), scale),
    mul(-left.lower, scale),
    mul(mul(-left.upper, right.first.last), scale),
  );
  let first = Affine(
    mulAdd(left.first.last, middle.constant, left.first.constant),
    mulAdd(left.first.last, middle.before, left.first.before),
    mul(left.first.last, middle.last),
  );
  let joined = Segment(
    first,
    mul(right.lower, middle.before),
    mulAdd(right.lower, middle.last, right.diagonal),
    right.upper,
    mulAdd(-right.lower, middle.constant, right.rhs),
  );
  return Joint(joined, middle);
}

fn evaluate(unknown: Affine, before: Real, last: Real) -> Real {
  return mulAdd(unknown.last, last, mulAdd(unknown.before, before, unknown.constant));
}
