// The scalars of conjugate gradients, from γ = z·r and δ = z·A z (Chronopoulos and Gear):
// β = γ / γ₋₁, and α = γ / (δ − β γ / α₋₁), whose denominator is p·A p.
import package::linalg::monitor::{BROKE_DOWN, judge, monitor};
import package::linalg::sums::{THREADS, totals};
import package::linalg::wide::{Wide, wideDiv, wideMulAdd};

struct Scalars {
  alpha: Wide,
  beta: Wide,
  gamma: Wide,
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
  if (scalars.gamma[0] != 0) {
    beta = wideDiv(gamma, scalars.gamma);
    curvature = wideMulAdd(-beta, wideDiv(gamma, scalars.alpha), curvature);
  }
  if (curvature[0] > 0 && gamma[0] > 0) {
    scalars = Scalars(wideDiv(gamma, curvature), beta, gamma);
  } else {
    monitor.status = BROKE_DOWN;
  }
}
