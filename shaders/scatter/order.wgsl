// The stages of ordering places, one to a variant. order.ts describes the method.
import constants::{CROWD, DIMENSION, STRETCH};
import package::gpu::grid::groupIndex;
import package::scatter::hilbert::hilbertIndex;
import package::scatter::place::{Place, Vector, offsetOf};

// Of a crowded run, relative to its anchor: its lowest-numbered place. All are maxima, from 0. The
// bits of floats that are not negative have the order of the floats.
struct Extent {
  notAnchor: atomic<u32>,
  last: atomic<u32>,
  below: array<atomic<u32>, 3>,
  above: array<atomic<u32>, 3>,
}

const THREADS = 256u;

@group(0) @binding(0) var<uniform> count: u32;
@group(0) @binding(1) var<storage> places: array<Place>;
@group(0) @binding(2) var<storage, read_write> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> after: array<u32>;
@group(0) @binding(4) var<storage, read_write> extents: array<Extent>;
@group(0) @binding(5) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> crowded: atomic<u32>;
@group(0) @binding(7) var<storage, read_write> loose: array<u32>;
@group(0) @binding(8) var<storage, read_write> order: array<u32>;

fn runLength(i: u32) -> u32 {
  return count - before[i] - after[i];
}

// Crowded runs are so long that no two share an extent.
fn extentOf(i: u32) -> u32 {
  return before[i] / CROWD;
}

fn anchorOf(run: u32) -> u32 {
  return ~atomicLoad(&extents[run].notAnchor);
}

fn widen(run: u32, last: u32, low: Vector, high: Vector) {
  atomicMax(&extents[run].last, last);
  for (var axis = 0u; axis < DIMENSION; axis++) {
    atomicMax(&extents[run].below[axis], bitcast<u32>(low[axis]) & 0x7fffffff);
    atomicMax(&extents[run].above[axis], bitcast<u32>(high[axis]) & 0x7fffffff);
  }
}

// Which of its run's cells a place is in. There are 2^digits, which is no more than the places.
fn cellOf(i: u32, digits: u32) -> u32 {
  let run = extentOf(i);
  let anchor = anchorOf(run);
  var offset = offsetOf(places[i], places[anchor]);
  var side = 0f;
  for (var axis = 0u; axis < DIMENSION; axis++) {
    let below = bitcast<f32>(atomicLoad(&extents[run].below[axis]));
    offset[axis] += below;
    side = max(side, below + bitcast<f32>(atomicLoad(&extents[run].above[axis])));
  }
  if (side < 1e-30) {
    let width = firstLeadingBit(atomicLoad(&extents[run].last) - anchor) + 1;
    return (i - anchor) >> (width - digits);
  }
  let bits = (digits + DIMENSION - 1) / DIMENSION;
  var cell = vec3u();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    cell[axis] = min(u32(offset[axis] / side * f32(1u << bits)), (1u << bits) - 1);
  }
  return hilbertIndex(cell, bits) >> (bits * DIMENSION - digits);
}

// These two take a stretch of places each, which spares the one extent of a long run most atomics.
@if(ANCHOR) fn stage(first: u32) {
  var run = ~0u;
  for (var i = first; i < min(count, first + STRETCH * THREADS); i += THREADS) {
    if (runLength(i) > CROWD && extentOf(i) != run) {
      run = extentOf(i);
      atomicMax(&extents[run].notAnchor, ~i);
    }
  }
}

@if(BOUND) fn stage(first: u32) {
  var run = ~0u;
  var last = 0u;
  var anchor = Place();
  var low = Vector();
  var high = Vector();
  for (var i = first; i < min(count, first + STRETCH * THREADS); i += THREADS) {
    if (runLength(i) <= CROWD) {
      continue;
    }
    if (extentOf(i) != run) {
      if (run != ~0u) {
        widen(run, last, low, high);
      }
      run = extentOf(i);
      anchor = places[anchorOf(run)];
      low = Vector();
      high = Vector();
    }
    let offset = offsetOf(places[i], anchor);
    low = min(low, offset);
    high = max(high, offset);
    last = i;
  }
  if (run != ~0u) {
    widen(run, last, low, high);
  }
}

// A run's cells take the tallies from its start on. Until it is settled, `before` is a place's cell.
@if(TALLY) fn stage(i: u32) {
  if (runLength(i) > CROWD) {
    before[i] += cellOf(i, firstLeadingBit(runLength(i)));
  }
  atomicAdd(&tallies[before[i]], 1);
}

@if(SETTLE) fn stage(i: u32) {
  let cell = before[i];
  before[i] = atomicLoad(&tallies[cell]);
  after[i] = count - atomicLoad(&tallies[cell + 1]);
  if (runLength(i) > CROWD) {
    atomicStore(&crowded, 1);
  }
}

@if(SCATTER) fn stage(i: u32) {
  loose[before[i] + atomicAdd(&tallies[before[i]], 1)] = i;
}

// Atomics leave a run in any order, and results would then differ from one time to the next.
@if(RANK) fn stage(i: u32) {
  var slot = before[i];
  for (var other = before[i]; other < count - after[i]; other++) {
    slot += u32(loose[other] < i);
  }
  order[slot] = i;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = STRETCH * THREADS * groupIndex(id) + thread;
  if (i < count) {
    stage(i);
  }
}
