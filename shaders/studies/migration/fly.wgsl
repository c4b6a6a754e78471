// Carries each bird on to an hour. A thread goes from one event of its bird to the next, so the
// hours on the ground cost nothing, and neighbouring threads fly their nights together.
import constants::{LEVELS, WIND_PLANES};
import package::gpu::grid::groupIndex;
import super::almanac::{almanac, nearMeridian, nextDecision, tables};
import super::bird::{
  ARRIVED, Bird, DEAD, EXTENSION, GROUNDED, LEFT, NIGHT, SEEKING, STOPOVER,
  batch, loadBird, markDecision, markTrail, storeBird,
};
import super::chance::{FOR_HEADING, normal, uniforms};
import super::country::{LAND, Lattice, Region, SEA, cellOf, isWithin, surfaceAt};
import super::sky::{MISSING_ABOVE, Spot, airAt, isMissing, locate, onGlobe, windAt};

// Of latitude, in an hour at 1 m/s.
const DEGREES_AN_HOUR = 3600 / radians(6371000.0);
// Fuel this near to a limit counts as at it, so that rounding decides nothing.
const FUEL_SLACK = 1e-3;

struct Rules {
  seed: u32,
  airspeed: f32,
  // Below 0, it is the bearing to the goal.
  heading: f32,
  headingSd: f32,
  headingRow: u32,
  aimLongitude: f32,
  aimLatitude: f32,
  seaEast: f32,
  seaNorth: f32,
  compensation: f32,
  nightHours: u32,
  extensionHours: u32,
  endurance: u32,
  restHours: u32,
  minProfit: f32,
  maxRain: f32,
  minPressure: f32,
  minTrend: f32,
  trendHours: u32,
  fuel: f32,
  refuelling: f32,
  departureFuel: f32,
  goalLatitude: f32,
  // The sign of the latitudes beyond it, or 0.
  goalSide: f32,
}

// Neighbouring workgroups add to different copies of the tallies, and so wait less for each other.
struct Tallying {
  copies: u32,
  copyLength: u32,
  passage: u32,
  stopover: u32,
  flying: u32,
}

struct Stretch {
  until: u32,
  // 1 where the run ends there, and 2 where the weather does.
  ending: u32,
}

@group(0) @binding(11) var<uniform> rules: Rules;
@group(0) @binding(12) var<uniform> goal: Region;
@group(0) @binding(13) var<uniform> headingLattice: Lattice;
@group(0) @binding(14) var<uniform> densityLattice: Lattice;
@group(0) @binding(15) var<uniform> tallying: Tallying;
@group(0) @binding(16) var<uniform> stretch: Stretch;
// The first is the last hour at which some bird was still under way.
@group(0) @binding(17) var<storage, read_write> tallies: array<atomic<u32>>;

var<private> bird: Bird;
var<private> here: Spot;
var<private> moments: vec4f;
// The unit vector of its heading.
var<private> course: vec2f;
var<private> ownCopy: u32;
// The share of each hour at which its passage is counted.
var<private> phase: f32;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let seat = 256 * groupIndex(id) + thread;
  if (seat >= batch.count) {
    return;
  }
  bird = loadBird(seat);
  if (bird.state >= ARRIVED) {
    return;
  }
  let number = batch.first + seat;
  ownCopy = ((number >> 7) % tallying.copies) * tallying.copyLength;
  phase = f32((number * 2654435769u) >> 16) / 65536;
  here = locate(bird.place);
  course = unitOf(bird.heading);
  while (bird.state < ARRIVED && bird.hour < stretch.until) {
    while (bird.state <= STOPOVER && bird.hour < stretch.until) {
      decide();
    }
    if (isAloft()) {
      // A long crossing goes on in the next round, so that other threads need not wait for it.
      let begun = select(bird.hour, bird.since, bird.state == NIGHT);
      let pause = min(stretch.until, begun + rules.nightHours);
      moments = tables[almanac.lead + bird.hour];
      while (isAloft() && bird.hour < pause) {
        flyHour();
      }
      endFlight();
    }
  }
  if (bird.state < ARRIVED) {
    atomicStore(&tallies[0], stretch.until);
    if (stretch.ending > 0) {
      close();
    }
  }
  storeBird(bird);
}

fn isAloft() -> bool {
  return bird.state - NIGHT <= SEEKING - NIGHT;
}

fn unitOf(heading: f32) -> vec2f {
  // The sine and cosine are only accurate from −π to π.
  let angle = radians(heading - 180);
  return -vec2f(sin(angle), cos(angle));
}

fn endogenousHeading() -> f32 {
  @if(HEADING_FIELD) {
    let cell = cellOf(headingLattice, bird.place);
    let painted = tables[rules.headingRow + (cell >> 2)][cell & 3];
    if (painted >= 0) {
      return painted;
    }
  }
  if (rules.heading >= 0) {
    return rules.heading;
  }
  // The great circle's bearing, in a form that keeps its digits near the goal.
  let apart = radians(vec2f(nearMeridian(rules.aimLongitude - bird.place.x, 0), rules.aimLatitude - bird.place.y));
  let narrowing = cos(radians(rules.aimLatitude));
  let half = sin(apart.x / 2);
  let north = sin(apart.y) + 2 * sin(radians(bird.place.y)) * narrowing * half * half;
  return degrees(atan2(narrowing * sin(apart.x), north));
}

fn drawHeading() {
  let noise = normal(uniforms(rules.seed, batch.first + bird.seat, bird.hour, FOR_HEADING));
  let heading = endogenousHeading() + rules.headingSd * noise;
  bird.heading = heading - 360 * floor(heading / 360);
  course = unitOf(bird.heading);
}

fn windProfit(wind: vec2f, toward: vec2f) -> f32 {
  let tailwind = dot(wind, toward);
  let crosswind = wind.x * toward.y - wind.y * toward.x;
  let gentle = rules.airspeed - length(rules.airspeed * toward - wind);
  return select(tailwind - abs(crosswind), gentle, tailwind <= rules.airspeed);
}

// The most profitable level that has a wind. The lowest wins a tie.
fn bestLevel(toward: vec2f, moment: vec2f) -> u32 {
  var best = 0u;
  var most = -MISSING_ABOVE;
  for (var level = 0u; LEVELS > 1 && level < LEVELS; level++) {
    let wind = windAt(level, here, moment);
    let profit = windProfit(wind, toward);
    if (!isMissing(wind) && profit > most) {
      best = level;
      most = profit;
    }
  }
  return best;
}

// The least-squares slope through the pressures of this hour and those before it.
fn pressureTrend(now: f32) -> f32 {
  let row = almanac.lead + bird.hour;
  let back = min(rules.trendHours, row);
  let n = f32(back);
  var sum = 0.0;
  for (var ago = 1u; ago <= back; ago++) {
    let change = airAt(here, tables[row - ago].xy).y - now;
    sum += select((n / 2 - f32(ago)) * change, 1e20, abs(change) > MISSING_ABOVE);
  }
  return 12 * sum / max(1, n * (n + 1) * (n + 2));
}

fn decide() {
  let moment = tables[almanac.lead + bird.hour].xy;
  drawHeading();
  var plane = u32(LEVELS);
  if (WIND_PLANES == LEVELS) {
    plane = bestLevel(course, moment);
  }
  let wind = windAt(plane, here, moment);
  var facts = vec4f(windProfit(wind, course), 0, 0, 0);
  var hindrances = u32(facts.x < rules.minProfit);
  @if(RAIN || PRESSURE) let now = airAt(here, moment);
  @if(RAIN) {
    facts.y = now.x;
    hindrances |= 2 * u32(now.x >= rules.maxRain);
  }
  @if(PRESSURE) {
    facts.z = now.y;
    if (now.y < rules.minPressure) {
      facts.w = pressureTrend(now.y);
      hindrances |= 4 * u32(facts.w <= rules.minTrend);
    }
  }
  if (!here.inside || isMissing(wind) || isMissing(facts.yz) || isMissing(facts.ww)) {
    endStay(bird.hour);
    bird.state = LEFT;
    markTrail(bird, bird.hour);
    return;
  }
  let fuel = min(rules.fuel, bird.fuel + rules.refuelling * f32(bird.hour - bird.since));
  hindrances |= 8 * u32(fuel + FUEL_SLACK < rules.departureFuel);
  markDecision(bird, hindrances, facts);
  if (hindrances != 0) {
    bird.state = GROUNDED;
    bird.waits += 1;
    markTrail(bird, bird.hour);
    bird.hour = nextDecision(bird.place, bird.hour + 12);
    return;
  }
  endStay(bird.hour);
  bird.departed = select(bird.departed, f32(bird.hour), bird.flights == 0);
  bird.flights += 1;
  bird.fuel = fuel;
  bird.state = NIGHT;
  atomicAdd(&tallies[ownCopy + tallying.flying + bird.hour], 1);
}

// The wait before the first flight is no stopover.
fn endStay(hour: u32) {
  if (bird.flights > 0) {
    bird.stopoverHours += f32(hour - bird.since);
    atomicAdd(&tallies[ownCopy + tallying.stopover + cellOf(densityLattice, bird.place)], hour - bird.since);
  }
  bird.since = hour;
}

// It turns into the crosswind by α: sin α = −compensation · crosswind / airspeed, as far as it can.
fn groundVelocity(wind: vec2f, toward: vec2f) -> vec2f {
  var pointing = toward;
  @if(COMPENSATES) {
    let right = vec2f(toward.y, -toward.x);
    let sine = clamp(-rules.compensation * dot(wind, right) / rules.airspeed, -1, 1);
    pointing = sqrt(1 - sine * sine) * toward + sine * right;
  }
  return rules.airspeed * pointing + wind;
}

fn inDegrees(velocity: vec2f, latitude: f32) -> vec2f {
  return DEGREES_AN_HOUR * vec2f(velocity.x / cos(radians(latitude)), velocity.y);
}

fn flyHour() {
  let seeksCoast = bird.state == SEEKING && bird.over == SEA;
  let toward = select(course, vec2f(rules.seaEast, rules.seaNorth), seeksCoast);
  let level = bestLevel(toward, moments.xy);
  // The midpoint rule.
  let early = windAt(level, here, moments.xy);
  let middle = bird.place + 0.5 * inDegrees(groundVelocity(early, toward), bird.place.y);
  let halfway = locate(onGlobe(middle));
  let late = windAt(level, halfway, moments.zw);
  if (!halfway.inside || isMissing(early) || isMissing(late)) {
    bird.state = LEFT;
    return;
  }
  let velocity = groundVelocity(late, toward);
  let stride = inDegrees(velocity, middle.y);
  markTrail(bird, bird.hour);
  let passed = cellOf(densityLattice, onGlobe(bird.place + phase * stride));
  atomicAdd(&tallies[ownCopy + tallying.passage + passed], 1);

  bird.place = onGlobe(bird.place + stride);
  bird.hour += 1;
  bird.fuel -= 1;
  bird.flightHours += 1;
  bird.kilometres += 3.6 * length(velocity);
  here = locate(bird.place);
  moments = tables[almanac.lead + bird.hour];
  if (!here.inside) {
    bird.state = LEFT;
    return;
  }
  let below = surfaceAt(bird.place);
  let overLand = below == LAND;
  bird.crossings += f32(overLand && bird.over != LAND);
  bird.waterHours += f32(!overLand);
  bird.over = below;

  let flown = bird.hour - bird.since;
  let isSpent = bird.fuel + FUEL_SLACK < 1;
  let isDue = flown == rules.nightHours || flown >= rules.nightHours + rules.extensionHours;
  if (overLand) {
    if (isDue || isSpent) {
      bird.state = GROUNDED;
    }
    @if(RAIN) if (bird.state == NIGHT) {
      let rain = airAt(here, moments.xy).x;
      if (rain >= rules.maxRain || rain < -MISSING_ABOVE) {
        bird.state = select(GROUNDED, LEFT, abs(rain) > MISSING_ABOVE);
      }
    }
  } else if (isSpent || flown >= rules.endurance) {
    bird.state = DEAD;
  } else if (isDue) {
    bird.state = select(SEEKING, EXTENSION, flown < rules.nightHours + rules.extensionHours);
  }
}

// What follows a round of flying. A night's flight ends with a round, or sooner.
fn endFlight() {
  if (isAloft()) {
    if (bird.hour - bird.since == rules.nightHours) {
      drawHeading();
    }
    return;
  }
  atomicSub(&tallies[ownCopy + tallying.flying + bird.hour], 1);
  if (bird.state == GROUNDED) {
    let isBeyond = rules.goalSide * (bird.place.y - rules.goalLatitude) > 0;
    bird.state = select(GROUNDED, STOPOVER, rules.restHours > 0);
    if (isBeyond || isWithin(goal, bird.place)) {
      bird.state = ARRIVED;
    }
  }
  markTrail(bird, bird.hour);
  bird.since = bird.hour;
  if (bird.state <= STOPOVER) {
    bird.hour = nextDecision(bird.place, bird.hour + 1 + rules.restHours);
  }
}

fn close() {
  if (!isAloft()) {
    endStay(stretch.until);
  }
  bird.hour = stretch.until;
  bird.state = select(bird.state, LEFT, stretch.ending == 2);
  markTrail(bird, bird.hour);
}
