// The tridiagonal systems of one half of a step of ∂z/∂t = L z + U, in Douglas's form of ADI:
//   (I − Δt/2 Lx) (I − Δt/2 Ly) Δz = Δt (L z + U)
// ACROSS makes the first factor, along the rows, and the right-hand side. Otherwise it makes the second.
import package::gpu::grid::groupIndex;
import package::linalg::real::{Real, add, fromWide, mulAdd, real};
import package::linalg::wide::{Wide, wideAdd};

// A page is whole rows. The ground has one more above it and below it, where there are any.
struct Page {
  columns: u32,
  rows: u32,
  firstCell: u32,
  cells: u32,
  firstOfGround: u32,
  timeStep: f32,
  // What an uplift of 1 adds in a step.
  rise: f32,
}

// The flux between a cell and a neighbour, per unit of diffusivity and of height, over the cell's area.
struct Reach {
  across: f32,
  up: f32,
  down: f32,
}

@group(0) @binding(0) var<uniform> page: Page;
@group(0) @binding(1) var<storage> reaches: array<Reach>;
// Zero on nodata, and negative where the height is held.
@group(0) @binding(2) var<storage> diffusivity: array<f32>;
@group(0) @binding(3) var<storage> heights: array<Wide>;
@group(0) @binding(4) var<storage> uplift: array<f32>;
@group(0) @binding(5) var<storage, read_write> lower: array<Real>;
@group(0) @binding(6) var<storage, read_write> diagonal: array<Real>;
@group(0) @binding(7) var<storage, read_write> upper: array<Real>;
@group(0) @binding(8) var<storage, read_write> unknowns: array<Real>;

// Δt/2 times the conductance of a face, by the harmonic mean. Off the grid, `other` is the cell itself.
fn coupling(cell: u32, other: u32, reach: f32) -> f32 {
  let a = diffusivity[cell];
  let b = abs(diffusivity[other]);
  return select(0.0, (page.timeStep * reach) * ((a * b) / (a + b)), a > 0 && other != cell);
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let own = 256 * groupIndex(id) + thread;
  if (own >= page.cells) {
    return;
  }
  let row = (page.firstCell + own) / page.columns;
  let column = own % page.columns;
  let cell = page.firstCell + own - page.firstOfGround;
  let others = vec4u(
    cell - u32(column > 0),
    cell + u32(column + 1 < page.columns),
    cell - u32(row > 0) * page.columns,
    cell + u32(row + 1 < page.rows) * page.columns,
  );
  let reach = reaches[row];
  let couplings = vec4f(
    coupling(cell, others[0], reach.across),
    coupling(cell, others[1], reach.across),
    coupling(cell, others[2], reach.up),
    coupling(cell, others[3], reach.down),
  );
  @if(ACROSS) let pair = couplings.xy;
  @if(!ACROSS) let pair = couplings.zw;
  lower[own] = real(-pair[0]);
  upper[own] = real(-pair[1]);
  diagonal[own] = add(add(real(pair[0]), real(pair[1])), real(1));

  @if(ACROSS) {
    @if(PAINTED_UPLIFT) let rise = page.rise * uplift[own];
    @if(!PAINTED_UPLIFT) let rise = page.rise;
    var change = real(select(rise, 0.0, diffusivity[cell] < 0));
    for (var side = 0u; side < 4; side++) {
      let drop = fromWide(wideAdd(heights[others[side]], -heights[cell]));
      change = mulAdd(real(2 * couplings[side]), drop, change);
    }
    unknowns[own] = change;
  }
}
