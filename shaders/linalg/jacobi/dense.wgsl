// One sweep of a page of a dense matrix, whose rows are padded to whole vec4s.
import constants::{LANES, LOADS};
import package::linalg::jacobi::relax::relax;
import package::linalg::lanes::{ROWS_PER_GROUP, THREADS, sumOfRow};
import package::linalg::monitor::hasStopped;

struct Page {
  firstRow: u32,
  rows: u32,
  quadsPerRow: u32,
  // Every other sweep starts from the last row, which the one before left in the cache.
  backward: u32,
}

@group(0) @binding(0) var<uniform> page: Page;
@group(0) @binding(1) var<storage> values: array<vec4f>;
@group(0) @binding(2) var<storage> vector: array<vec4f>;

@compute @workgroup_size(THREADS)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  if (hasStopped()) {
    return;
  }
  let first = ROWS_PER_GROUP * select(id.x, groups.x - 1 - id.x, page.backward != 0);
  let start = page.quadsPerRow * min(first + thread / LANES, page.rows - 1);
  var sum = 0.0;
  for (var quad = thread % LANES; quad < page.quadsPerRow; quad += LOADS * LANES) {
    // Several loads are in flight at once.
    for (var load = 0u; load < LOADS; load++) {
      let wanted = quad + load * LANES;
      let at = min(wanted, page.quadsPerRow - 1);
      sum += select(0.0, dot(values[start + at], vector[at]), at == wanted);
    }
  }
  let product = sumOfRow(thread, sum);
  if (thread < ROWS_PER_GROUP && first + thread < page.rows) {
    let row = page.firstRow + first + thread;
    relax(row, vector[row / 4][row % 4], product);
  }
}
