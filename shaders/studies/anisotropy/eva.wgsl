// Every-direction Variogram Analysis: a thread a cell, lags outside, and the 36 sums in registers.
// The definition is eva.twin.ts.
//
// SMALL_PATTERN  All rows share one pattern, and it fits a uniform buffer, which reads faster.
// WINDOWED       Each band sums its own lags, instead of going on from the band before.
// PARTIAL        Missing samples are counted and left out, instead of making the cell nodata.
// HOLES          There is nodata inside the grid, and not only beyond its edges.

import package::gpu::slice::groupNumber;
import super::sampling::{Centre, VOID_HEIGHT, VOID_SQUARE, bilinearRises, centreAt, isVoid, nearestRises};
import super::strike::{AXES, Variances, findStrike, greatest};

const GROUP = vec2u(32, 4);
const MAX_BANDS = 2048u;
const MAX_LAGS = 2048u;
const NODATA = 0x7fc00000u;

struct Piece {
  columns: u32,
  rows: u32,
  // Where cell (0, 0) lies in `heights`, and the length of a row there.
  firstCell: u32,
  rowLength: u32,
  heightBytes: u32,
  // 0 where all rows share one pattern.
  lagsPerRow: u32,
  bandCount: u32,
}

struct Band {
  firstLag: u32,
  lastLag: u32,
  @size(8) samplesNeeded: u32,
}

alias Offsets = array<vec4u, AXES / 4>;

@group(0) @binding(1) var<uniform> piece: Piece;
@group(0) @binding(2) var<uniform> bands: array<Band, MAX_BANDS>;
// Bits, so that nodata can be NaN.
@group(0) @binding(3) var<storage, read_write> ratios: array<u32>;
@group(0) @binding(4) var<storage, read_write> azimuths: array<u32>;
@if(SMALL_PATTERN) @group(0) @binding(5) var<uniform> offsets: array<Offsets, 455>;
@if(!SMALL_PATTERN) @group(0) @binding(5) var<storage> offsets: array<Offsets>;
@if(BILINEAR) @group(0) @binding(6) var<storage> fractions: array<array<vec2f, AXES>>;

struct Sums {
  squares: Variances,
  counts: array<f32, AXES>,
}

// Four axes' samples at one lag.
fn addQuad(sums: ptr<function, Sums>, centre: Centre, entry: u32, quad: u32) {
  let four = offsets[entry][quad];
  for (var i = 0u; i < 4u; i++) {
    let axis = 4 * quad + i;
    @if(BILINEAR) var rises = bilinearRises(centre, four[i], fractions[entry][axis], piece.rowLength);
    @if(!BILINEAR) var rises = nearestRises(centre, four[i]);
    @if(PARTIAL) {
      let valid = rises < vec2f(VOID_HEIGHT);
      rises = select(vec2f(), rises, valid);
      sums.counts[axis] += f32(valid.x) + f32(valid.y);
    }
    sums.squares[axis] = fma(rises.y, rises.y, fma(rises.x, rises.x, sums.squares[axis]));
  }
}

// Written out: as a loop, NVIDIA's compiler orders the loads badly and takes 40% longer.
fn addLag(sums: ptr<function, Sums>, centre: Centre, entry: u32) {
  addQuad(sums, centre, entry, 0);
  addQuad(sums, centre, entry, 1);
  addQuad(sums, centre, entry, 2);
  addQuad(sums, centre, entry, 3);
  addQuad(sums, centre, entry, 4);
  addQuad(sums, centre, entry, 5);
  addQuad(sums, centre, entry, 6);
  addQuad(sums, centre, entry, 7);
  addQuad(sums, centre, entry, 8);
}

// Turns sums into variances, up to a common factor. False where too many samples are missing.
@if(PARTIAL)
fn average(sums: ptr<function, Sums>, band: Band, variances: ptr<function, Variances>) -> bool {
  var total = 0.0;
  var fewest = sums.counts[0];
  for (var axis = 0u; axis < AXES; axis++) {
    total += sums.counts[axis];
    fewest = min(fewest, sums.counts[axis]);
    variances[axis] = sums.squares[axis] / max(sums.counts[axis], 1);
  }
  return fewest > 0 && total >= f32(band.samplesNeeded);
}

@if(!PARTIAL)
fn average(sums: ptr<function, Sums>, band: Band, variances: ptr<function, Variances>) -> bool {
  *variances = sums.squares;
  @if(HOLES) return greatest(variances) < VOID_SQUARE;
  // The north and east axes reach furthest, so they are the first to leave the grid.
  @if(!HOLES) return max(variances[0], variances[AXES / 2]) < VOID_SQUARE;
}

@compute @workgroup_size(GROUP.x, GROUP.y)
fn main(@builtin(workgroup_id) groupId: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  let groupsAcross = (piece.columns + GROUP.x - 1) / GROUP.x;
  let group = groupNumber(groupId);
  let cell = vec2u(group % groupsAcross, group / groupsAcross) * GROUP + thread.xy;
  if (cell.x >= piece.columns || cell.y >= piece.rows) {
    return;
  }
  let centre = centreAt(piece.firstCell + cell.y * piece.rowLength + cell.x, piece.heightBytes);
  @if(SMALL_PATTERN) let firstEntry = 0u;
  @if(!SMALL_PATTERN) let firstEntry = cell.y * piece.lagsPerRow;
  let cells = piece.columns * piece.rows;
  var output = cell.y * piece.columns + cell.x;

  var sums: Sums;
  var done = 0u;
  let wanted = select(piece.bandCount, 0u, isVoid(centre));
  // Constant bounds spare these loops the guards that are added against endless ones.
  for (var index = 0u; index < MAX_BANDS; index++) {
    if (index >= wanted) { break; }
    let band = bands[index];
    @if(WINDOWED) { sums = Sums(); }
    for (var step = 0u; step < MAX_LAGS; step++) {
      let lag = band.firstLag + step;
      addLag(&sums, centre, firstEntry + lag - 1);
      if (lag >= band.lastLag) { break; }
    }
    var variances: Variances;
    let valid = average(&sums, band, &variances);
    // A missing sample stays in the sums of every larger radius.
    @if(!PARTIAL && !WINDOWED) if (!valid) { break; }

    let strike = findStrike(&variances);
    var directed = valid;
    if (strike.across == 0) {
      directed = valid && greatest(&variances) > 0;
    }
    ratios[output] = select(NODATA, bitcast<u32>(strike.across / strike.along), valid && strike.along > 0);
    azimuths[output] = select(NODATA, bitcast<u32>(f32(5 * strike.axis)), directed);
    output += cells;
    done++;
  }
  for (; done < piece.bandCount; done++) {
    ratios[output] = NODATA;
    azimuths[output] = NODATA;
    output += cells;
  }
}
