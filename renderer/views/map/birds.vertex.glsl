// Mirrors birds.vertex.wgsl.

attribute vec3 position;
attribute vec4 before;
attribute vec4 after;

uniform vec2 centre;
uniform vec2 pixelsPerDegree;
uniform vec2 halfSize;
uniform float share;
uniform float radius;
uniform vec4 looks[8];

varying vec2 offset;
varying vec4 look;

const float NIGHT = 2.0;

vec2 shortWay(vec2 way) {
  return vec2(way.x - 360.0 * floor(way.x / 360.0 + 0.5), way.y);
}

void main() {
  vec2 place = before.xy + share * shortWay(after.xy - before.xy);
  vec2 conduct = before.z < NIGHT && after.xy != before.xy ? vec2(NIGHT, after.w) : before.zw;
  look = looks[int(conduct.x)];
  offset = position.xy * (1.5 * radius + 1.0);
  float angle = look.w == 1.0 ? radians(conduct.y) : 0.0;
  vec2 turned = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * offset;
  gl_Position = vec4((shortWay(place - centre) * pixelsPerDegree + turned) / halfSize, 0.5, 1.0);
}
