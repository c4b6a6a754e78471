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
const ABSENT = 0xffffffffu;

@group(0) @binding(20) var<uniform> page: Page;
@group(0) @binding(21) var<storage> pattern: array<u32>;
@group(0) @binding(22) var<storage> upper: array<f32>;
@group(0) @binding(23) var<storage> lower: array<f32>;

fn isOnPage(row: u32) -> bool {
  return row >= page.firstRow && row < page.endRow;
}

// Where the values of a block start, or ABSENT.
fn offsetOf(row: u32, column: u32) -> u32 {
  var low = pattern[row];
  var count = pattern[row + 1] - low;
  while (count > 1) {
    let half = count / 2;
    low += select(0, half, pattern[low + half] <= column);
    count -= half;
  }
  let found = count == 1 && pattern[low] == column;
  return select(ABSENT, (low - page.firstPlace) * page.height * page.width, found);
}
