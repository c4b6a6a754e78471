// The tables of a flight, which tables.ts lays out, and the hours at which birds decide.

struct Almanac {
  // The row of the weather's moments for hour 0. The hours before it serve the trend of pressure.
  lead: u32,
  sunRow: u32,
  hours: u32,
  // The first hour of a fixed time of departure, or 24 for sunset.
  fixedHour: u32,
  sunsetSine: f32,
}

@group(0) @binding(4) var<uniform> almanac: Almanac;
@group(0) @binding(5) var<storage> tables: array<vec4f>;

fn nearMeridian(longitude: f32, centre: f32) -> f32 {
  return longitude - 360 * floor((longitude - centre + 180) / 360);
}

// The first hour after a sunset, from `earliest` on.
fn nextDecision(place: vec2f, earliest: u32) -> u32 {
  if (earliest >= almanac.hours) {
    return earliest;
  }
  if (almanac.fixedHour < 24) {
    return earliest + (almanac.fixedHour + 24 - earliest % 24) % 24;
  }
  let up = vec2f(sin(radians(place.y)), cos(radians(place.y)));
  // The sun's rows begin at hour −1. It is asked again near the sunset, as it has moved by then.
  let near = earliest + u32(nearMeridian(toSunset(place.x, up, earliest), 180) / 15);
  let sunset = f32(near) - 1 + nearMeridian(toSunset(place.x, up, near), 0) / 15;
  return u32(max(f32(earliest), floor(sunset) + 1));
}

// The degrees that the earth has yet to turn: cos H₀ = (sin h₀ − sin φ sin δ) / (cos φ cos δ).
// Where the sun stays up, that is at midnight, and where it stays down, at noon.
fn toSunset(longitude: f32, up: vec2f, row: u32) -> f32 {
  let sun = tables[almanac.sunRow + row];
  let cosine = (almanac.sunsetSine - up.x * sun.y) / (up.y * sun.z);
  return degrees(acos(clamp(cosine, -1, 1))) - (longitude - sun.x);
}
