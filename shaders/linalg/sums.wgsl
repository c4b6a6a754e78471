// Dot products, in two stages: each workgroup of one kernel publishes SUMS partial sums, and the single
// workgroup of the next totals them. The order is fixed, so a run can be repeated to the bit.
import constants::SUMS;
import package::linalg::wide::{Wide, wideAdd};

alias Sums = array<Wide, SUMS>;
const THREADS = 256u;

@group(0) @binding(28) var<storage, read_write> partialSums: array<Sums>;

var<workgroup> ofThreads: array<Wide, SUMS * THREADS>;

// Leaves sum `which` in ofThreads[which]. The threads that still work stay side by side.
fn gather(thread: u32, own: Sums) {
  for (var which = 0u; which < SUMS; which++) {
    ofThreads[thread * SUMS + which] = own[which];
  }
  for (var half = SUMS * THREADS / 2; half >= SUMS; half /= 2) {
    workgroupBarrier();
    for (var i = thread; i < half; i += THREADS) {
      ofThreads[i] = wideAdd(ofThreads[i], ofThreads[i + half]);
    }
  }
  workgroupBarrier();
}

fn publish(thread: u32, slot: u32, own: Sums) {
  gather(thread, own);
  if (thread < SUMS) {
    partialSums[slot][thread] = ofThreads[thread];
  }
}

fn totals(thread: u32) -> Sums {
  var sums: Sums;
  for (var slot = thread; slot < arrayLength(&partialSums); slot += THREADS) {
    for (var which = 0u; which < SUMS; which++) {
      sums[which] = wideAdd(sums[which], partialSums[slot][which]);
    }
  }
  gather(thread, sums);
  for (var which = 0u; which < SUMS; which++) {
    sums[which] = ofThreads[which];
  }
  return sums;
}
