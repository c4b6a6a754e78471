// result = step × D⁻¹ (rightSide + sign × A vector) + keep × vector + back × previous
import package::gpu::grid::groupIndex;
import package::linalg::blocks::page::page;
import package::linalg::blocks::rows::{THREADS, rowTimesVector, rowsPerGroup, valuesFrom, vector};
import package::linalg::monitor::hasStopped;

// A term whose factor or stride is 0 is not read.
struct Terms {
  sign: f32,
  step: f32,
  keep: f32,
  back: f32,
  relaxes: u32,
  rightStride: u32,
  resultStride: u32,
}

@group(0) @binding(0) var<uniform> terms: Terms;
@group(0) @binding(1) var<storage> rightSide: array<f32>;
@group(0) @binding(2) var<storage> inverse: array<f32>;
@group(0) @binding(3) var<storage> previous: array<f32>;
@group(0) @binding(4) var<storage, read_write> result: array<f32>;

var<workgroup> sums: array<f32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  if (hasStopped()) {
    return;
  }
  let height = page.height;
  let firstRow = page.firstRow + groupIndex(id) * rowsPerGroup();
  let at = firstRow * height + thread;
  let hasValue = thread < valuesFrom(firstRow);
  var sum = 0.0;
  var rest = 0.0;
  if (hasValue) {
    if (terms.rightStride != 0) {
      sum = rightSide[at * terms.rightStride];
    }
    if (terms.keep != 0) {
      rest = terms.keep * vector[at];
    }
    if (terms.back != 0) {
      rest += terms.back * previous[at];
    }
  }
  if (terms.sign != 0) {
    sum += terms.sign * rowTimesVector(thread, firstRow);
  }
  if (terms.relaxes != 0) {
    sums[thread] = sum;
    workgroupBarrier();
    sum = 0;
    for (var j = 0u; hasValue && j < height; j++) {
      sum += inverse[at * height + j] * sums[thread - thread % height + j];
    }
  }
  if (hasValue) {
    result[at * terms.resultStride] = terms.step * sum + rest;
  }
}
