// Random numbers that depend on their counters alone: the pcg4d hash of Jarzynski and Olano (2020).

const FOR_HEADING = 0u;
const FOR_RELEASE = 1u;

// Four numbers between 0 and 1, which an f32 holds exactly.
fn uniforms(seed: u32, number: u32, counter: u32, purpose: u32) -> vec4f {
  var v = stirred(vec4u(number, counter, seed, purpose) * 1664525u + 1013904223u);
  v = stirred(v ^ (v >> vec4u(16)));
  return (vec4f(v >> vec4u(9)) + 0.5) / 8388608.0;
}

fn stirred(given: vec4u) -> vec4u {
  var v = given;
  v.x += v.y * v.w;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  v.w += v.y * v.z;
  return v;
}

// Box and Muller's transform. The cosine is only accurate from −π to π.
fn normal(u: vec4f) -> f32 {
  return sqrt(max(0.0, -2 * log(u.x))) * cos(radians(360 * u.y - 180));
}
