// The shape functions that reach into a run of cells. It mirrors kernels.ts.
import package::linalg::wide::Wide;
import package::studies::fem::solver::run::{Vector, run};

struct Function {
  gradient: Vector,
  value: Wide,
}

@group(0) @binding(7) var<uniform> firstList: u32;
@group(0) @binding(8) var<storage> lists: array<u32>;
@group(0) @binding(9) var<storage, read_write> functions: array<Function>;

// A cell's first place in the lists, and the one after its last.
fn listOf(cell: u32) -> vec2u {
  return vec2u(lists[firstList + cell], lists[firstList + cell + 1]);
}

// The place of a node in a cell's list, if it is there.
fn placeIn(cell: u32, node: u32) -> u32 {
  let list = listOf(cell);
  var low = list[0];
  for (var left = list[1] - low; left > 1; left -= left / 2) {
    low += select(0, left / 2, lists[low + left / 2] <= node);
  }
  return low;
}

fn functionAt(place: u32, point: u32) -> u32 {
  return (place - lists[firstList]) * run.points + point;
}
