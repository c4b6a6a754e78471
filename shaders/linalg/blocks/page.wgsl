// A page of a matrix of blocks. Row i has the places from pattern[i] up to pattern[i + 1], at which
// the pattern holds their columns.
struct Page {
  firstRow: u32,
  endRow: u32,
  firstPlace: u32,
  height: u32,
  width: u32,
  // How many threads share a row.
  lanes: u32,
}

// The most rows or columns of a block. Loops of this length unroll, and keep their sums in registers.
const LARGEST = 6u;

@group(0) @binding(20) var<uniform> page: Page;
@group(0) @binding(21) var<storage> pattern: array<u32>;
@group(0) @binding(22) var<storage> upper: array<f32>;
@group(0) @binding(23) var<storage> lower: array<f32>;

fn holds(some: Page, row: u32) -> bool {
  return row >= some.firstRow && row < some.endRow;
}

// Where the values of the block at a place start.
fn offsetAt(some: Page, place: u32) -> u32 {
  return (place - some.firstPlace) * some.height * some.width;
}
