// The weather at a place and time. A record holds two fields at one node, at one time and at the
// next. A plane has a record for each node, and a ring has the planes of some times in turn.
import constants::{COLUMNS, NODES, WIND_PLANES};
import super::almanac::nearMeridian;

// Any value that a missing one enters is above this.
const MISSING_ABOVE = 1e6;

struct Area {
  firstX: f32,
  firstY: f32,
  perX: f32,
  perY: f32,
  lastColumn: f32,
  lastRow: f32,
  meridian: f32,
  n: f32,
  scale: f32,
  apex: f32,
  eccentricity: f32,
  windMask: u32,
  airMask: u32,
}

@group(0) @binding(6) var<uniform> area: Area;
@group(0) @binding(7) var<storage> winds: array<vec4f>;
@group(0) @binding(8) var<storage> air: array<vec4f>;

struct Spot {
  node: u32,
  weights: vec4f,
  inside: bool,
}

fn onGlobe(place: vec2f) -> vec2f {
  @if(WRAPS) return vec2f(nearMeridian(place.x, area.meridian), place.y);
  @if(!WRAPS) return place;
}

@if(!LAMBERT)
fn projected(place: vec2f) -> vec2f {
  return place;
}

@if(LAMBERT)
fn projected(place: vec2f) -> vec2f {
  let sine = sin(radians(place.y));
  let e = area.eccentricity;
  // The logarithm of t(φ).
  let t = 0.5 * (log((1 - sine) / (1 + sine)) + e * log((1 + e * sine) / (1 - e * sine)));
  let reach = area.scale * exp(area.n * t);
  let angle = area.n * radians(place.x - area.meridian);
  return vec2f(reach * sin(angle), area.apex - reach * cos(angle));
}

fn locate(place: vec2f) -> Spot {
  let last = vec2f(area.lastColumn, area.lastRow);
  let at = (projected(place) - vec2f(area.firstX, area.firstY)) * vec2f(area.perX, area.perY);
  let corner = clamp(floor(at), vec2f(0), last - 1);
  let far = at - corner;
  let near = 1 - far;
  return Spot(
    u32(corner.y) * COLUMNS + u32(corner.x),
    vec4f(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y),
    // Longitudes crowd at a pole, and the steps there mean nothing.
    (min(min(far.x, far.y), min(near.x, near.y)) >= -1e-4) & (abs(place.y) <= 89),
  );
}

// A moment is the number of the frame before it, and the share of the way to the next.
fn windAt(plane: u32, spot: Spot, moment: vec2f) -> vec2f {
  let i = ((u32(moment.x) & area.windMask) * WIND_PLANES + plane) * NODES + spot.node;
  return blend(winds[i], winds[i + 1], winds[i + COLUMNS], winds[i + COLUMNS + 1], spot, moment);
}

// The rain and the pressure.
fn airAt(spot: Spot, moment: vec2f) -> vec2f {
  let i = (u32(moment.x) & area.airMask) * NODES + spot.node;
  return blend(air[i], air[i + 1], air[i + COLUMNS], air[i + COLUMNS + 1], spot, moment);
}

fn blend(a: vec4f, b: vec4f, c: vec4f, d: vec4f, spot: Spot, moment: vec2f) -> vec2f {
  let both = spot.weights.x * a + spot.weights.y * b + spot.weights.z * c + spot.weights.w * d;
  return (1 - moment.y) * both.xy + moment.y * both.zw;
}

fn isMissing(values: vec2f) -> bool {
  return max(abs(values.x), abs(values.y)) > MISSING_ABOVE;
}
