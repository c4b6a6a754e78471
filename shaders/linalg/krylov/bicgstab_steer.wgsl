// The scalars of BiCGSTAB, with shadow vector h. After v = A M⁻¹ p:  α = h·r / h·v.
// With SECOND_HALF, after t = A M⁻¹ r:  ω = t·r / t·t, and β = −h·t / h·v.
import package::linalg::monitor::{BROKE_DOWN, RUNNING, judge, monitor};
import package::linalg::sums::{THREADS, totals};
import package::linalg::wide::{Wide, wideDiv};

struct Scalars {
  // α, and then ω.
  step: Wide,
  beta: Wide,
  shadowOfImage: Wide,
}

@group(0) @binding(0) var<storage, read_write> scalars: Scalars;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
  let sums = totals(thread);
  if (thread != 0) {
    return;
  }
  @if(!SECOND_HALF) if (judge(sums[0][0])) {
    if (sums[2][0] == 0) {
      monitor.status = BROKE_DOWN;
    } else {
      scalars = Scalars(wideDiv(sums[1], sums[2]), Wide(0), sums[2]);
    }
  }
  @if(SECOND_HALF) if (monitor.status == RUNNING) {
    scalars.step = select(Wide(0), wideDiv(sums[3], sums[4]), sums[4][0] > 0);
    scalars.beta = wideDiv(-sums[2], scalars.shadowOfImage);
  }
}
