// The pattern of a transpose, with its rows in no order. It first counts each column's entries. Once
// those are running totals it lists them, and each total ends as the start of the next row.
import package::gpu::grid::groupIndex;

struct Scatter {
  rows: u32,
  counting: u32,
}

const LANES = 4u;

@group(0) @binding(0) var<uniform> scatter: Scatter;
@group(0) @binding(1) var<storage> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> turned: array<atomic<u32>>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = (128 * groupIndex(id) + thread) / LANES;
  if (row >= scatter.rows) {
    return;
  }
  for (var k = source[row] + thread % LANES; k < source[row + 1]; k += LANES) {
    let place = atomicAdd(&turned[source[k] + 1], 1);
    if (scatter.counting == 0) {
      atomicStore(&turned[place], row);
    }
  }
}
