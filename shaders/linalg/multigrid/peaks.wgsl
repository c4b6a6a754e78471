// The largest translation in each of some shares of a vector.
import package::linalg::multigrid::nodes::translations;

struct Survey {
  count: u32,
  height: u32,
  firstPeak: u32,
}

const PEAKS = 4096u;

@group(0) @binding(0) var<uniform> survey: Survey;
@group(0) @binding(1) var<storage, read_write> vector: array<f32>;
@group(0) @binding(2) var<storage, read_write> peaks: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var peak = 0.0;
  for (var i = id.x; i < survey.count; i += PEAKS) {
    if (i % survey.height < translations) {
      peak = max(peak, abs(vector[i]));
    }
  }
  peaks[survey.firstPeak + id.x] = peak;
}
