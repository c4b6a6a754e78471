import package::gpu::grid::groupIndex;

// Some queries that follow each other in their order. Their lists have an entry each `stride` values.
struct Batch {
  first: u32,
  count: u32,
  stride: u32,
}

const THREADS = 128u;

@group(0) @binding(20) var<uniform> batch: Batch;

fn queryOf(id: vec3u, thread: u32) -> u32 {
  return THREADS * groupIndex(id) + thread;
}
