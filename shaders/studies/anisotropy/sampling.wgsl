// Height differences from a cell to the samples around it.
//
// WIDE      A height is the sum of two f32s, because one would round away small relief.
// BILINEAR  A sample is interpolated between four cells.

@if(WIDE) alias Height = vec2f;
@if(!WIDE) alias Height = f32;
@if(WIDE) const HEIGHT_SHIFT = 3u;
@if(!WIDE) const HEIGHT_SHIFT = 2u;

// Nodata is stored as 2^50, since WGSL need not honour NaN. Its square marks any sum that it enters.
const VOID_HEIGHT = 1e14;
const VOID_SQUARE = 1e28;

@group(0) @binding(0) var<storage> heights: array<Height>;

struct Centre {
  // In bytes, with the low bits visibly zero: a sample's address is then one multiply-add away.
  address: u32,
  height: Height,
}

fn centreAt(cell: u32, heightBytes: u32) -> Centre {
  let address = (cell * heightBytes) & ~((1u << HEIGHT_SHIFT) - 1u);
  return Centre(address, heights[cell]);
}

fn isVoid(centre: Centre) -> bool {
  return vec2f(centre.height).x > VOID_HEIGHT;
}

fn riseAt(centre: Centre, address: u32) -> f32 {
  let rise = heights[address >> HEIGHT_SHIFT] - centre.height;
  @if(WIDE) return rise.x + rise.y;
  @if(!WIDE) return rise;
}

// The rises to the sample `offset` cells ahead, and to the one opposite.
fn nearestRises(centre: Centre, offset: u32) -> vec2f {
  let reach = offset << HEIGHT_SHIFT;
  return vec2f(riseAt(centre, centre.address + reach), riseAt(centre, centre.address - reach));
}

// The same, for samples a further `fraction` of a column and of a row out.
fn bilinearRises(centre: Centre, offset: u32, fraction: vec2f, rowLength: u32) -> vec2f {
  // A corner of no weight repeats its neighbour, so that nodata there does not count.
  let next = select(vec2u(), vec2u(1, rowLength), fraction > vec2f());
  let a = nearestRises(centre, offset);
  let b = nearestRises(centre, offset + next.x);
  let c = nearestRises(centre, offset + next.y);
  let d = nearestRises(centre, offset + next.x + next.y);
  let upper = a + (b - a) * fraction.x;
  let lower = c + (d - c) * fraction.x;
  let rises = upper + (lower - upper) * fraction.y;
  let largest = max(max(abs(a), abs(b)), max(abs(c), abs(d)));
  // Corners that cancel must leave 0, and not rounding noise for a ratio to be divided by.
  let cleaned = select(rises, vec2f(), abs(rises) < 3e-7 * largest);
  return select(cleaned, largest, largest > vec2f(VOID_HEIGHT));
}
