// What lies on the ground: land and water, the heading field, and regions.
import super::almanac::{nearMeridian, tables};

const SEA = 0u;
const LAND = 1u;

struct Lattice {
  west: f32,
  south: f32,
  perDegree: f32,
  columns: u32,
  rows: u32,
}

// A polygon of so many edges, which are rows of the tables, or else a circle.
struct Region {
  west: f32,
  south: f32,
  east: f32,
  north: f32,
  longitude: f32,
  latitude: f32,
  // The haversine of the circle's radius.
  haversine: f32,
  firstEdge: u32,
  edges: u32,
}

@group(0) @binding(9) var<uniform> surfaceLattice: Lattice;
// Two bits a cell.
@group(0) @binding(10) var<storage> surfaces: array<u32>;

fn cellOf(lattice: Lattice, place: vec2f) -> u32 {
  let at = vec2u((place - vec2f(lattice.west, lattice.south)) * lattice.perDegree);
  return min(at.y, lattice.rows - 1) * lattice.columns + min(at.x, lattice.columns - 1);
}

fn surfaceAt(place: vec2f) -> u32 {
  let cell = cellOf(surfaceLattice, place);
  return (surfaces[cell >> 4] >> (2 * (cell & 15))) & 3;
}

fn isWithin(region: Region, given: vec2f) -> bool {
  let place = vec2f(nearMeridian(given.x, region.longitude), given.y);
  if (any(place < vec2f(region.west, region.south)) || any(place > vec2f(region.east, region.north))) {
    return false;
  }
  if (region.edges == 0) {
    let halves = sin(radians(place - vec2f(region.longitude, region.latitude)) / 2);
    let narrowing = cos(radians(place.y)) * cos(radians(region.latitude));
    return halves.y * halves.y + narrowing * halves.x * halves.x <= region.haversine;
  }
  var inside = false;
  for (var i = 0u; i < region.edges; i++) {
    let edge = tables[region.firstEdge + i];
    if ((edge.y > place.y) != (edge.w > place.y)) {
      inside = inside != (place.x < mix(edge.x, edge.z, (place.y - edge.y) / (edge.w - edge.y)));
    }
  }
  return inside;
}
