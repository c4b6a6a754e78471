// A bird's record, and its trail. The numbers and layouts mirror states.ts.

const GROUNDED = 0u;
const STOPOVER = 1u;
const NIGHT = 2u;
const EXTENSION = 3u;
const SEEKING = 4u;
const ARRIVED = 5u;
const DEAD = 6u;
const LEFT = 7u;

struct Bird {
  // Its place in the batch.
  seat: u32,
  place: vec2f,
  state: u32,
  heading: f32,
  hour: u32,
  since: u32,
  fuel: f32,
  over: u32,
  flights: f32,
  flightHours: f32,
  stopoverHours: f32,
  departed: f32,
  crossings: f32,
  waterHours: f32,
  kilometres: f32,
  waits: f32,
}

struct Batch {
  first: u32,
  count: u32,
  tracked: u32,
  // How many values an hour of a trail has.
  entry: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var<storage, read_write> places: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> ledger: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> trail: array<f32>;

fn loadBird(seat: u32) -> Bird {
  let p = places[seat];
  let a = ledger[3 * seat];
  let b = ledger[3 * seat + 1];
  let c = ledger[3 * seat + 2];
  return Bird(
    seat, p.xy, u32(p.z), p.w, u32(a.x), u32(a.y), a.z, u32(a.w),
    b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w,
  );
}

fn storeBird(b: Bird) {
  places[b.seat] = vec4f(b.place, f32(b.state), b.heading);
  ledger[3 * b.seat] = vec4f(f32(b.hour), f32(b.since), b.fuel, f32(b.over));
  ledger[3 * b.seat + 1] = vec4f(b.flights, b.flightHours, b.stopoverHours, b.departed);
  ledger[3 * b.seat + 2] = vec4f(b.crossings, b.waterHours, b.kilometres, b.waits);
}

fn markTrail(b: Bird, hour: u32) {
  if (b.seat < batch.tracked) {
    let at = (hour * batch.tracked + b.seat) * batch.entry;
    trail[at] = b.place.x;
    trail[at + 1] = b.place.y;
    trail[at + 2] = f32(b.state + 1);
    if (batch.entry > 3) {
      trail[at + 3] = b.heading;
      trail[at + 4] = b.fuel;
    }
  }
}

// `facts` are the profit, rain, pressure and trend.
fn markDecision(b: Bird, hindrances: u32, facts: vec4f) {
  if (b.seat < batch.tracked && batch.entry > 3) {
    let at = (b.hour * batch.tracked + b.seat) * batch.entry;
    trail[at + 5] = f32(hindrances + 1);
    trail[at + 6] = facts.x;
    trail[at + 7] = facts.y;
    trail[at + 8] = facts.z;
    trail[at + 9] = facts.w;
  }
}
