// Mirrors dots.vertex.wgsl.

attribute vec3 position;
attribute vec3 place;
attribute vec3 tint;

uniform mat4 worldView;
uniform mat4 projection;
uniform float pixel;
uniform float radius;

varying vec2 offset;
varying vec3 colour;

void main() {
  offset = position.xy * (radius + 0.5);
  colour = tint;
  vec4 shift = vec4(offset, 2.0 * radius + 1.0, 0.0) * pixel;
  gl_Position = projection * (worldView * vec4(place, 1.0) + shift);
}
