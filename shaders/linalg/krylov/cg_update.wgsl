// p = z + β p,  s = A z + β s,  x += α p,  r −= α s,  and the preconditioner's first guess at z.
import package::gpu::grid::groupIndex;
import package::linalg::krylov::cg_steer::Scalars;
import package::linalg::monitor::hasStopped;
import package::linalg::wide::{Wide, wideMul, wideMulAdd};

@group(0) @binding(0) var<uniform> order: u32;
@group(0) @binding(1) var<storage> scalars: Scalars;
@group(0) @binding(2) var<storage> scaling: array<f32>;
@group(0) @binding(3) var<storage> product: array<Wide>;
@group(0) @binding(4) var<storage, read_write> vector: array<Wide>;
@group(0) @binding(5) var<storage, read_write> direction: array<Wide>;
@group(0) @binding(6) var<storage, read_write> image: array<Wide>;
@group(0) @binding(7) var<storage, read_write> solution: array<Wide>;
@group(0) @binding(8) var<storage, read_write> residual: array<Wide>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  if (i >= order || hasStopped()) {
    return;
  }
  let p = wideMulAdd(scalars.beta, direction[i], vector[i]);
  let s = wideMulAdd(scalars.beta, image[i], product[i]);
  let x = wideMulAdd(scalars.alpha, p, solution[i]);
  let r = wideMulAdd(-scalars.alpha, s, residual[i]);
  let z = wideMul(Wide(scaling[i], 0), r);
  direction[i] = p;
  image[i] = s;
  solution[i] = x;
  residual[i] = r;
  vector[i] = z;
}
