// A long prefix sum goes by chunks: their totals, a scan of those, and then the sums within each.
import constants::QUADS;
import package::gpu::grid::groupIndex;

@group(0) @binding(0) var<uniform> chunks: u32;
@group(0) @binding(1) var<storage, read_write> tallies: array<array<vec4u, QUADS>>;
@group(0) @binding(2) var<storage, read_write> totals: array<u32>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let chunk = 128 * groupIndex(id) + thread;
  if (chunk >= chunks) {
    return;
  }
  var total = 0u;
  @if(WITHIN) {
    total = totals[chunk];
  }
  for (var i = 0u; i < QUADS; i++) {
    let v = tallies[chunk][i];
    @if(WITHIN) {
      tallies[chunk][i] = total + vec4u(0, v.x, v.x + v.y, v.x + v.y + v.z);
    }
    total += dot(v, vec4u(1));
  }
  totals[chunk] = total;
}
