// A page of a matrix that a kernel fills. Its rows' threads take the tasks of their row in turn.
import package::gpu::grid::groupIndex;
import package::linalg::blocks::page::Page;

const THREADS = 128u;

@group(0) @binding(16) var<uniform> madePage: Page;
@group(0) @binding(17) var<storage> madePattern: array<u32>;
@group(0) @binding(18) var<storage, read_write> madeUpper: array<f32>;
@group(0) @binding(19) var<storage, read_write> madeLower: array<f32>;

// Task t is part t % perBlock of the block at place t / perBlock, counted from the page's first.
struct Share {
  row: u32,
  first: u32,
  end: u32,
}

fn shareOf(group: vec3u, thread: u32, perBlock: u32) -> Share {
  let index = THREADS * groupIndex(group) + thread;
  let row = madePage.firstRow + index / madePage.lanes;
  if (row >= madePage.endRow) {
    return Share();
  }
  let first = (madePattern[row] - madePage.firstPlace) * perBlock + index % madePage.lanes;
  return Share(row, first, (madePattern[row + 1] - madePage.firstPlace) * perBlock);
}

fn columnOf(task: u32, perBlock: u32) -> u32 {
  return madePattern[madePage.firstPlace + task / perBlock];
}
