// Replaces each of the first `count` values by `base` plus the sum of those before it. One workgroup
// does it all, each thread a stretch.
struct Scan {
  count: u32,
  base: u32,
}

const THREADS = 256u;

@group(0) @binding(0) var<uniform> scan: Scan;
@group(0) @binding(1) var<storage, read_write> values: array<vec4u>;

var<workgroup> totals: array<u32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
  let quads = (scan.count + 3) / 4;
  let stretch = (quads + THREADS - 1) / THREADS;
  let end = min(quads, (thread + 1) * stretch);
  var sums = vec4u();
  for (var i = thread * stretch; i < end; i++) {
    sums += values[i];
  }
  totals[thread] = dot(sums, vec4u(1));
  workgroupBarrier();
  var total = scan.base;
  for (var other = 0u; other < thread; other++) {
    total += totals[other];
  }
  for (var i = thread * stretch; i < end; i++) {
    let v = values[i];
    let before = total + vec4u(0, v.x, v.x + v.y, v.x + v.y + v.z);
    values[i] = select(v, before, 4 * i + vec4u(0, 1, 2, 3) < vec4u(scan.count));
    total += dot(v, vec4u(1));
  }
}
