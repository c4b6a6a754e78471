// Sets each bird down at its start, to wait for its first sunset.
import package::gpu::grid::groupIndex;
import super::almanac::nextDecision;
import super::bird::{Bird, batch, markTrail, storeBird};
import super::chance::{FOR_RELEASE, uniforms};
import super::country::{LAND, Region, isWithin, surfaceAt};
import super::sky::{locate, onGlobe};

struct Release {
  seed: u32,
  // How many places a bird may try. With none, it starts at the region's centre.
  tries: u32,
  // The greatest cosine of a latitude in the region.
  widest: f32,
  startHours: u32,
  fuel: f32,
}

@group(0) @binding(11) var<uniform> release: Release;
@group(0) @binding(12) var<uniform> origin: Region;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  var bird = Bird();
  bird.seat = 128 * groupIndex(id) + thread;
  if (bird.seat >= batch.count) {
    return;
  }
  let number = batch.first + bird.seat;
  bird.place = vec2f(origin.longitude, origin.latitude);
  for (var attempt = 1u; attempt <= release.tries; attempt++) {
    let u = uniforms(release.seed, number, attempt, FOR_RELEASE);
    let tried = onGlobe(mix(vec2f(origin.west, origin.south), vec2f(origin.east, origin.north), u.xy));
    let isEven = u.z * release.widest < cos(radians(tried.y));
    if (isEven && locate(tried).inside && surfaceAt(tried) == LAND && isWithin(origin, tried)) {
      bird.place = tried;
      break;
    }
  }
  // In whole numbers, so that every device rounds alike.
  let share = u32(65536 * uniforms(release.seed, number, 0, FOR_RELEASE).x);
  bird.hour = nextDecision(bird.place, (share * release.startHours) >> 16);
  bird.fuel = release.fuel;
  bird.over = LAND;
  storeBird(bird);
  markTrail(bird, 0);
}
