// Mirrors dots.vertex.wgsl.

attribute vec3 position;
attribute vec3 tint;

uniform mat4 worldView;
uniform mat4 projection;
uniform float pixel;
uniform float radius;
uniform float lift;

varying vec2 offset;
varying vec3 colour;

void main() {
  int corner = gl_VertexID % 3;
  offset = (4.0 * vec2(corner % 2, corner / 2) - 1.0) * (radius + 0.5);
  colour = tint;
  vec4 shift = vec4(offset, lift, 0.0) * pixel;
  gl_Position = projection * (worldView * vec4(position, 1.0) + shift);
}
