// LANES threads side by side share a row of a matrix.
import constants::LANES;
import package::linalg::real::{Real, add};

const THREADS = 256u;
const ROWS_PER_GROUP = THREADS / LANES;

var<workgroup> ofLanes: array<Real, THREADS>;

// Thread r gets the sum for row r of the workgroup. Every thread must call it.
fn sumOfRow(thread: u32, own: Real) -> Real {
  if (LANES == 1) {
    return own;
  }
  workgroupBarrier();
  ofLanes[(thread % LANES) * ROWS_PER_GROUP + thread / LANES] = own;
  for (var half = THREADS / 2; half >= ROWS_PER_GROUP; half /= 2) {
    workgroupBarrier();
    if (thread < half) {
      ofLanes[thread] = add(ofLanes[thread], ofLanes[thread + half]);
    }
  }
  return ofLanes[thread];
}
