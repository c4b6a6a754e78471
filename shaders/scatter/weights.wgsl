import constants::WEIGHT;

// w(r) and w′(r) / r, for r from 0 to 1. The choices are those of fit.ts, in its order.
fn bell(r: f32) -> vec2f {
  let s = 1 - r;
  if (WEIGHT == 0) {
    return s * s * s * vec2f(s * (4 * r + 1), -20);
  }
  if (WEIGHT == 1) {
    return select(s * s * vec2f(2 * s, -6 / max(r, 0.5)), vec2f(1 - 6 * r * r * s, 18 * r - 12), r < 0.5);
  }
  if (WEIGHT == 2) {
    return s * s * vec2f(s * (3 * r + 1), -12);
  }
  if (WEIGHT == 3) {
    let t = s * (1 + r + r * r);
    return t * t * vec2f(t, -9 * r);
  }
  let e = exp(-6.25 * r * r);
  return vec2f(max(0, e - exp(-6.25)), -12.5 * e);
}

fn weightAt(r: f32) -> vec2f {
  var w = bell(r);
  @if(INTERPOLATING) {
    let singular = 1 / (r * r + 1e-12);
    w = singular * vec2f(w[0], w[1] - 2 * w[0] * singular);
  }
  return w;
}
