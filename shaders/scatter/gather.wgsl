// Copies the value of each neighbour that is in one page of a column.
import package::linalg::wide::Wide;
import package::scatter::batch::{THREADS, batch, queryOf};

struct Page {
  start: u32,
  length: u32,
}

@group(0) @binding(0) var<uniform> page: Page;
@group(0) @binding(1) var<uniform> neighbours: u32;
@group(0) @binding(2) var<storage> column: array<Wide>;
@group(0) @binding(3) var<storage> members: array<u32>;
@group(0) @binding(4) var<storage, read_write> gathered: array<Wide>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let q = queryOf(id, thread);
  if (q >= batch.count) {
    return;
  }
  for (var j = 0u; j < neighbours; j++) {
    let member = members[j * batch.stride + q] - page.start;
    if (member < page.length) {
      gathered[j * batch.stride + q] = column[member];
    }
  }
}
