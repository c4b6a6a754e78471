// In Babylon's dialect. birds.vertex.glsl is the same for WebGL.

attribute position: vec3f;
// Longitude, latitude, state and heading, at the whole hours on either side.
attribute before: vec4f;
attribute after: vec4f;

uniform centre: vec2f;
uniform pixelsPerDegree: vec2f;
uniform halfSize: vec2f;
uniform share: f32;
uniform radius: f32;
// By state: a colour, and a shape.
uniform looks: array<vec4f, 8>;

// In pixels, with y along the heading.
varying offset: vec2f;
varying look: vec4f;

// Mirrors STATE in states.ts.
const NIGHT = 2.0;

fn shortWay(step: vec2f) -> vec2f {
  return vec2f(step.x - 360.0 * round(step.x / 360.0), step.y);
}

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let start = vertexInputs.before;
  let place = start.xy + uniforms.share * shortWay(vertexInputs.after.xy - start.xy);
  // A bird that takes off at an hour is still on the ground as that hour begins.
  let takesOff = start.z < NIGHT && any(vertexInputs.after.xy != start.xy);
  let conduct = select(start.zw, vec2f(NIGHT, vertexInputs.after.w), takesOff);
  let look = uniforms.looks[u32(conduct.x)];
  let offset = vertexInputs.position.xy * (1.5 * uniforms.radius + 1.0);
  let angle = select(0.0, radians(conduct.y), look.w == 1.0);
  let turned = mat2x2f(cos(angle), -sin(angle), sin(angle), cos(angle)) * offset;
  let pixel = shortWay(place - uniforms.centre) * uniforms.pixelsPerDegree + turned;
  vertexOutputs.position = vec4f(pixel / uniforms.halfSize, 0.5, 1.0);
  vertexOutputs.offset = offset;
  vertexOutputs.look = look;
}
