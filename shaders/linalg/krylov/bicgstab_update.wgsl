// x += step z and r −= step A z. With SECOND_HALF also p = r + β (p − ω v). Then the preconditioner's
// first guess at the next z, which is of r or of p.
import package::gpu::grid::groupIndex;
import package::linalg::krylov::bicgstab_steer::Scalars;
import package::linalg::monitor::hasStopped;
import package::linalg::wide::{Wide, wideMul, wideMulAdd};

@group(0) @binding(0) var<uniform> order: u32;
@group(0) @binding(1) var<storage> scalars: Scalars;
@group(0) @binding(2) var<storage> scaling: array<f32>;
@group(0) @binding(3) var<storage> product: array<Wide>;
@group(0) @binding(4) var<storage, read_write> vector: array<Wide>;
@group(0) @binding(5) var<storage, read_write> direction: array<Wide>;
@group(0) @binding(6) var<storage> image: array<Wide>;
@group(0) @binding(7) var<storage, read_write> solution: array<Wide>;
@group(0) @binding(8) var<storage, read_write> residual: array<Wide>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  if (i >= order || hasStopped()) {
    return;
  }
  let x = wideMulAdd(scalars.step, vector[i], solution[i]);
  let r = wideMulAdd(-scalars.step, product[i], residual[i]);
  var next = r;
  @if(SECOND_HALF) {
    next = wideMulAdd(scalars.beta, wideMulAdd(-scalars.step, image[i], direction[i]), r);
    direction[i] = next;
  }
  vector[i] = wideMul(Wide(scaling[i], 0), next);
  solution[i] = x;
  residual[i] = r;
}
