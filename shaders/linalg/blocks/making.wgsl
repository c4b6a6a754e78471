// A page of a matrix that a kernel fills.
import package::linalg::blocks::page::{Page, offsetAt};
import package::linalg::wide::Wide;

@group(0) @binding(16) var<uniform> madePage: Page;
@group(0) @binding(17) var<storage> madePattern: array<u32>;
@group(0) @binding(18) var<storage, read_write> madeUpper: array<f32>;
@group(0) @binding(19) var<storage, read_write> madeLower: array<f32>;

// Where the values of a block start. The pattern must have it.
fn offsetOf(row: u32, column: u32) -> u32 {
  var low = madePattern[row];
  for (var count = madePattern[row + 1] - low; count > 1; count -= count / 2) {
    low += select(0, count / 2, madePattern[low + count / 2] <= column);
  }
  return offsetAt(madePage, low);
}

fn madeAt(at: u32) -> Wide {
  return Wide(madeUpper[at], madeLower[at]);
}

fn setMade(at: u32, value: Wide) {
  madeUpper[at] = value[0];
  madeLower[at] = value[1];
}
