// The convergence test, on the device. It mirrors monitor.ts.
struct Monitor {
  status: f32,
  readings: f32,
  goal: f32,
  // How many times its least value the residual may reach.
  growth: f32,
  least: f32,
  log: array<f32, LOG_LENGTH>,
}

const LOG_LENGTH = 1024u;
const RUNNING = 0.0;
const CONVERGED = 1.0;
const DIVERGED = 2.0;
const BROKE_DOWN = 3.0;

@group(0) @binding(29) var<storage, read_write> monitor: Monitor;
// The same buffer's status, for the shaders that only obey it.
@group(0) @binding(27) var<uniform> verdict: f32;

fn hasStopped() -> bool {
  return verdict != RUNNING;
}

// WGSL may assume that no float is infinite or NaN, so this looks at the bits.
fn isFinite(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

// Logs the residual's norm, and says whether to go on. One thread calls it.
fn judge(squaredNorm: f32) -> bool {
  if (monitor.status != RUNNING) {
    return false;
  }
  let norm = select(3e38, sqrt(squaredNorm), isFinite(squaredNorm));
  monitor.log[u32(monitor.readings) % LOG_LENGTH] = norm;
  monitor.readings += 1;
  monitor.least = min(monitor.least, norm);
  if (norm <= monitor.goal) {
    monitor.status = CONVERGED;
  } else if (norm > monitor.growth * monitor.least && monitor.readings > 1) {
    // It takes two readings to tell how fast.
    monitor.status = DIVERGED;
  }
  return monitor.status == RUNNING;
}
