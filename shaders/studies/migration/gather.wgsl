// Sums the copies of the tallies. The lower and upper 16 bits are summed apart, so nothing overflows.
import package::gpu::grid::groupIndex;

struct Tallying {
  copies: u32,
  copyLength: u32,
}

@group(0) @binding(0) var<uniform> tallying: Tallying;
@group(0) @binding(1) var<storage> tallies: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<vec2u>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  if (i >= tallying.copyLength) {
    return;
  }
  var sum = vec2u(0);
  for (var copy = 0u; copy < tallying.copies; copy++) {
    let tally = tallies[copy * tallying.copyLength + i];
    sum += vec2u(tally & 0xffff, tally >> 16);
  }
  sums[i] = sum;
}
