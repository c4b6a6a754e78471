// The scalars of conjugate gradients, from γ = z·r and δ = z·A z (Chronopoulos and Gear):
// β = −c / κ₋₁, and α = γ / κ, where κ = δ + β c is p·A p, and c is z·A p₋₁. With an exact
// preconditioner c is −γ / α₋₁. The FLEXIBLE form measures it, and so bears one that rounds (Notay).
import package::linalg::monitor::{BROKE_DOWN, judge, monitor};
import package::linalg::sums::{THREADS, totals};
import package::linalg::wide::{Wide, wideDiv, wideMulAdd};

struct Scalars {
  alpha: Wide,
  beta: Wide,
  curvature: Wide,
}

@group(0) @binding(0) var<storage, read_write> scalars: Scalars;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
  let sums = totals(thread);
  if (thread != 0 || !judge(sums[0][0])) {
    return;
  }
  let gamma = sums[1];
  var beta = Wide(0);
  var curvature = sums[2];
  if (scalars.curvature[0] != 0) {
    @if(FLEXIBLE) let coupling = sums[3];
    @if(!FLEXIBLE) let coupling = -wideDiv(gamma, scalars.alpha);
    beta = -wideDiv(coupling, scalars.curvature);
    curvature = wideMulAdd(beta, coupling, curvature);
  }
  if (curvature[0] > 0 && gamma[0] > 0) {
    scalars = Scalars(wideDiv(gamma, curvature), beta, curvature);
  } else {
    monitor.status = BROKE_DOWN;
  }
}
