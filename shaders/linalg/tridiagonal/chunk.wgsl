// One chunk of each of LINES systems. A thread joins ROWS rows in registers, and the LANES threads of
// a system join theirs by cyclic reduction in workgroup memory. Then, by the conditions:
//   REDUCE     writes the chunk as one segment of a coarser system
//   WHOLE      the chunk is all of its system, and is solved
//   otherwise  is solved, given the solution of the coarser system
// With COARSE, the rows are themselves such segments.
import constants::{LANES, LINES, ROWS};
import package::gpu::grid::groupIndex;
import package::linalg::real::{Real, div, real};
import package::linalg::tridiagonal::segment::{Affine, Segment, evaluate, join, oneRow};

// A page holds some rows of some systems.
struct Page {
  systems: u32,
  rows: u32,
  firstSystem: u32,
  firstRow: u32,
  // Of a whole system.
  length: u32,
}

@group(0) @binding(0) var<uniform> page: Page;
@if(!COARSE) @group(0) @binding(1) var<storage> lower: array<Real>;
@if(!COARSE) @group(0) @binding(2) var<storage> diagonal: array<Real>;
@if(!COARSE) @group(0) @binding(3) var<storage> upper: array<Real>;
@if(COARSE) @group(0) @binding(1) var<storage> segments: array<Segment>;
// The right-hand side, which becomes the solution.
@group(0) @binding(4) var<storage, read_write> unknowns: array<Real>;
@group(0) @binding(5) var<storage, read_write> coarseSegments: array<Segment>;
@group(0) @binding(6) var<storage> coarseUnknowns: array<Real>;

const THREADS = LANES * LINES;
const CHUNK = LANES * ROWS;
// Threads that are side by side take values that are side by side in memory.
@if(STRIDED) const APART = LINES;
@if(!STRIDED) const APART = 1;

// Once a thread's segment has been joined, its slot keeps its last unknown: in `first` as it was
// eliminated, and then in `rhs` as a value.
var<workgroup> slots: array<Segment, THREADS>;

fn place(system: u32, row: u32) -> u32 {
  @if(STRIDED) return row * page.systems + system;
  @if(!STRIDED) return system * page.rows + row;
}

// Rows past the end read x = 0. What is loaded for them is dropped, so that no load waits on a branch.
fn load(system: u32, row: u32) -> Segment {
  let at = place(system, min(row, page.rows - 1));
  let inSystem = page.firstRow + row;
  @if(COARSE) let loaded = segments[at];
  @if(!COARSE) let loaded = oneRow(lower[at], diagonal[at], upper[at], unknowns[at]);
  let inside = row < page.rows;
  return Segment(
    loaded.first,
    select(real(0), loaded.lower, inside && inSystem > 0),
    select(real(1), loaded.diagonal, inside),
    select(real(0), loaded.upper, inSystem + 1 < page.length),
    select(real(0), loaded.rhs, inside),
  );
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let chunks = (page.rows + CHUNK - 1) / CHUNK;
  let bundles = (page.systems + LINES - 1) / LINES;
  let group = groupIndex(id);
  if (group >= chunks * bundles) {
    return;
  }
  @if(STRIDED) let chunk = group / bundles;
  @if(STRIDED) let line = (group % bundles) * LINES + thread % LINES;
  @if(!STRIDED) let chunk = group % chunks;
  @if(!STRIDED) let line = (group / chunks) * LINES + thread / LANES;
  let system = min(line, page.systems - 1);
  let lane = (thread / APART) % LANES;
  let firstRow = chunk * CHUNK + lane * ROWS;
  let coarseRow = page.firstRow / CHUNK + chunk;
  let coarse = (page.firstSystem + system) * ((page.length + CHUNK - 1) / CHUNK) + coarseRow;

  var eliminated: array<Affine, ROWS>;
  var segment = load(system, firstRow);
  for (var i = 1u; i < ROWS; i++) {
    let joint = join(segment, load(system, firstRow + i));
    segment = joint.joined;
    eliminated[i] = joint.eliminated;
  }

  for (var level = 0u; level < countTrailingZeros(u32(LANES)); level++) {
    let reach = 1u << level;
    let turn = (lane + 1) & (2 * reach - 1);
    if (turn == reach) {
      slots[thread] = segment;
    }
    workgroupBarrier();
    if (turn == 0) {
      let joint = join(slots[thread - reach * APART], segment);
      segment = joint.joined;
      @if(!REDUCE) slots[thread - reach * APART].first = joint.eliminated;
    }
  }

  @if(REDUCE) if (lane == LANES - 1 && line == system) {
    coarseSegments[coarse] = segment;
  }

  @if(!REDUCE) {
    var beforeChunk = real(0);
    @if(!WHOLE) if (coarseRow > 0) {
      beforeChunk = coarseUnknowns[coarse - 1];
    }
    if (lane == LANES - 1) {
      @if(WHOLE) slots[thread].rhs = div(segment.rhs, segment.diagonal);
      @if(!WHOLE) slots[thread].rhs = coarseUnknowns[coarse];
    }
    for (var level = 0u; level < countTrailingZeros(u32(LANES)); level++) {
      let reach = u32(LANES) >> (level + 1);
      workgroupBarrier();
      if (((lane + 1) & (2 * reach - 1)) == reach) {
        let before = valueBefore(thread, lane, reach, beforeChunk);
        slots[thread].rhs = evaluate(slots[thread].first, before, slots[thread + reach * APART].rhs);
      }
    }
    workgroupBarrier();

    let before = valueBefore(thread, lane, 1, beforeChunk);
    var value = slots[thread].rhs;
    for (var back = 1u; back <= ROWS; back++) {
      let i = ROWS - back;
      if (firstRow + i < page.rows && line == system) {
        unknowns[place(system, firstRow + i)] = value;
      }
      value = evaluate(eliminated[i], before, value);
    }
  }
}

fn valueBefore(thread: u32, lane: u32, reach: u32, beforeChunk: Real) -> Real {
  if (lane < reach) {
    return beforeChunk;
  }
  return slots[thread - reach * APART].rhs;
}
