// Every-direction Variogram Analysis: a thread a cell, lags outside, and the 36 sums in registers.
// The definition is eva.twin.ts.
//
// SMALL_PATTERN  All rows share one pattern, and it fits a uniform buffer, which reads faster.
// WINDOWED       Each band sums its own lags, instead of going on from the band before.
// PARTIAL        Missing samples are counted and left out, instead of making the cell nodata.
// HOLES          There is nodata inside the grid, and not only beyond its edges.
// LOOK_AHEAD     Radii lie far apart, and a cell that is nodata at one is so at all larger ones.

import package::gpu::slice::groupNumber;
import super::sampling::{Centre, VOID_HEIGHT, VOID_SQUARE, bilinearRises, centreAt, isVoid, nearestRises};
import super::strike::{AXES, Variances, findStrike, greatest};

const GROUP = vec2u(64, 2);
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

// The sums of four neighbouring axes.
struct Quad {
  squares: vec4f,
  counts: vec4f,
}
alias Sums = array<Quad, AXES / 4>;

fn added(quad: Quad, centre: Centre, four: vec4u, entry: u32, firstAxis: u32) -> Quad {
  var ahead: vec4f;
  var behind: vec4f;
  for (var i = 0u; i < 4u; i++) {
    @if(BILINEAR) let rises = bilinearRises(centre, four[i], fractions[entry][firstAxis + i], piece.rowLength);
    @if(!BILINEAR) let rises = nearestRises(centre, four[i]);
    ahead[i] = rises.x;
    behind[i] = rises.y;
  }
  var counts = quad.counts;
  @if(PARTIAL) {
    let limit = vec4f(VOID_HEIGHT);
    counts += vec4f(ahead < limit) + vec4f(behind < limit);
    ahead = select(vec4f(), ahead, ahead < limit);
    behind = select(vec4f(), behind, behind < limit);
  }
  return Quad(fma(behind, behind, fma(ahead, ahead, quad.squares)), counts);
}

// As a loop, or with `added` working through a pointer, this takes up to 40% longer on NVIDIA's
// compiler, which then keeps too few loads in flight. Run the benchmark after any change here.
fn addLag(sums: ptr<function, Sums>, centre: Centre, entry: u32) {
  sums[0] = added(sums[0], centre, offsets[entry][0], entry, 0);
  sums[1] = added(sums[1], centre, offsets[entry][1], entry, 4);
  sums[2] = added(sums[2], centre, offsets[entry][2], entry, 8);
  sums[3] = added(sums[3], centre, offsets[entry][3], entry, 12);
  sums[4] = added(sums[4], centre, offsets[entry][4], entry, 16);
  sums[5] = added(sums[5], centre, offsets[entry][5], entry, 20);
  sums[6] = added(sums[6], centre, offsets[entry][6], entry, 24);
  sums[7] = added(sums[7], centre, offsets[entry][7], entry, 28);
  sums[8] = added(sums[8], centre, offsets[entry][8], entry, 32);
}

// Turns sums into variances, up to a common factor. False where too many samples are missing.
fn average(sums: ptr<function, Sums>, band: Band, variances: ptr<function, Variances>) -> bool {
  var total = vec4f();
  var fewest = sums[0].counts;
  for (var quad = 0u; quad < AXES / 4; quad++) {
    @if(PARTIAL) let means = sums[quad].squares / max(sums[quad].counts, vec4f(1));
    @if(!PARTIAL) let means = sums[quad].squares;
    for (var i = 0u; i < 4u; i++) {
      variances[4 * quad + i] = means[i];
    }
    total += sums[quad].counts;
    fewest = min(fewest, sums[quad].counts);
  }
  @if(PARTIAL) return all(fewest > vec4f()) && dot(total, vec4f(1)) >= f32(band.samplesNeeded);
  @if(!PARTIAL && HOLES) return greatest(variances) < VOID_SQUARE;
  // The north and east axes reach furthest, so they are the first to leave the grid.
  @if(!PARTIAL && !HOLES) return max(variances[0], variances[AXES / 2]) < VOID_SQUARE;
}

// Whether a sample to the north, south, east or west is missing at this lag.
fn reachesVoid(centre: Centre, entry: u32) -> bool {
  let north = added(Quad(), centre, offsets[entry][0], entry, 0).squares.x;
  let east = added(Quad(), centre, offsets[entry][4], entry, 16).squares.z;
  return max(north, east) >= VOID_SQUARE;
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
    @if(LOOK_AHEAD) if (reachesVoid(centre, firstEntry + band.lastLag - 1)) { break; }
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
