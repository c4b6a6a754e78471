// Copies some values of a wide vector into a list, or with `back` out of it.
import package::gpu::grid::groupIndex;
import package::linalg::wide::Wide;

struct Pick {
  count: u32,
  back: u32,
}

@group(0) @binding(0) var<uniform> pick: Pick;
@group(0) @binding(1) var<storage> places: array<u32>;
@group(0) @binding(2) var<storage, read_write> vector: array<Wide>;
@group(0) @binding(3) var<storage, read_write> list: array<Wide>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 128 * groupIndex(id) + thread;
  if (i < pick.count) {
    if (pick.back != 0) {
      vector[places[i]] = list[i];
    } else {
      list[i] = vector[places[i]];
    }
  }
}
