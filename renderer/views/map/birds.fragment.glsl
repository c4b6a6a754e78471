// Mirrors birds.fragment.wgsl.

uniform float radius;
uniform vec4 rim;

varying vec2 offset;
varying vec4 look;

void main() {
  vec2 q = abs(offset);
  float outside = length(offset) - 0.75 * radius;
  if (look.w > 1.5) {
    outside = max(0.7 * abs(q.x - q.y) - 0.28 * radius, length(offset) - 1.3 * radius);
  } else if (look.w > 0.5) {
    outside = max(0.9 * q.x + 0.4 * offset.y - 0.6 * radius, -0.87 * offset.y - 0.48 * q.x - 0.5 * radius);
  }
  float body = clamp(0.5 - outside, 0.0, 1.0);
  float edge = clamp(1.2 - outside, 0.0, 1.0) * rim.a * (1.0 - body);
  gl_FragColor = vec4(body * look.rgb + edge * rim.rgb, body + edge);
}
