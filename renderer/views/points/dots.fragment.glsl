// Mirrors dots.fragment.wgsl.

uniform float radius;
uniform float squareness;
uniform float rim;

varying vec2 offset;
varying vec3 colour;

void main() {
  vec2 q = abs(offset);
  float outside = mix(length(q), max(q.x, q.y), squareness) - radius;
  if (outside > 0.35) {
    discard;
  }
  vec3 ink = vec3(dot(colour, vec3(0.3, 0.6, 0.1)) < 0.3 ? 0.7 : 0.08);
  float edge = clamp(outside + 1.3, 0.0, 1.0) * rim;
  gl_FragColor = vec4(mix(colour, ink, edge), clamp(0.5 - outside, 0.0, 1.0));
}
