// One sweep of some rows of a dense matrix, four to a workgroup. Its sides are multiples of 4.
//
// Memory sets the speed, so an entry serves two sweeps where it can. Sweeps go down and up the matrix
// in turn, a block of rows at a time. In the columns of the blocks already passed, the next update is
// known too. Those columns' share of the next sweep is taken at once, and that sweep skips them.
import constants::LANES;
import package::linalg::jacobi::relax::{next, relax};
import package::linalg::monitor::hasStopped;

// Columns are counted in fours.
struct Rows {
  firstRow: u32,
  firstOfPage: u32,
  quadsPerRow: u32,
  passedFrom: u32,
  passedTo: u32,
  restFrom: u32,
  restTo: u32,
  // 1 where `ahead` holds the columns that are in neither range, and else 0.
  carry: u32,
}

@group(0) @binding(0) var<uniform> rows: Rows;
@group(0) @binding(1) var<storage> values: array<vec4f>;
@group(0) @binding(2) var<storage> vector: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> ahead: array<f32>;

// For each of the four rows, its products with this update and with the next.
var<workgroup> ofLanes: array<mat2x4f, LANES>;

// Its columns are the matrix's rows.
fn fourRowsAt(at: u32) -> mat4x4f {
  let down = rows.quadsPerRow;
  return mat4x4f(values[at], values[at + down], values[at + 2 * down], values[at + 3 * down]);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (hasStopped()) {
    return;
  }
  let first = rows.firstRow + 4 * id.x;
  let start = (first - rows.firstOfPage) * rows.quadsPerRow;
  var sums = mat2x4f();
  for (var quad = rows.passedFrom + lane; quad < rows.passedTo; quad += LANES) {
    let entries = fourRowsAt(start + quad);
    let known = vec4f(next[4 * quad], next[4 * quad + 1], next[4 * quad + 2], next[4 * quad + 3]);
    sums += mat2x4f(vector[quad] * entries, known * entries);
  }
  for (var quad = rows.restFrom + lane; quad < rows.restTo; quad += LANES) {
    sums[0] += vector[quad] * fourRowsAt(start + quad);
  }

  ofLanes[lane] = sums;
  for (var half = LANES / 2u; half > 0; half /= 2) {
    workgroupBarrier();
    if (lane < half) {
      ofLanes[lane] += ofLanes[lane + half];
    }
  }
  workgroupBarrier();
  if (lane < 4) {
    let row = first + lane;
    relax(row, vector[first / 4][lane], ofLanes[0][0][lane] + select(0.0, ahead[row], rows.carry > 0));
    ahead[row] = ofLanes[0][1][lane];
  }
}
