// Mirrors dots.fragment.wgsl.

uniform float radius;
uniform float squareness;
uniform float opacity;
uniform float rim;

varying vec2 offset;
varying vec3 colour;

void main() {
  vec2 q = abs(offset);
  float outside = mix(length(q), max(q.x, q.y), squareness) - radius;
  float blur = fwidth(offset.x);
  float cover = clamp(0.5 - outside / blur, 0.0, 1.0);
  if (cover < 0.15) {
    discard;
  }
  vec3 ink = vec3(dot(colour, vec3(0.3, 0.6, 0.1)) < 0.3 ? 0.7 : 0.08);
  float edge = clamp(0.5 + (outside + 0.8) / blur, 0.0, 1.0) * rim;
  gl_FragColor = vec4(mix(colour, ink, edge), min(cover * opacity, 1.0));
}
