// In Babylon's dialect. dots.vertex.glsl is the same for WebGL.

// Each is given three times, for a triangle that surrounds the dot.
attribute position: vec3f;
attribute tint: vec3f;

uniform worldView: mat4x4f;
uniform projection: mat4x4f;
// The length that a pixel spans.
uniform pixel: f32;
uniform radius: f32;
// How many pixels a dot stands forward, so that a surface through its centre does not cut it.
uniform lift: f32;

// In pixels.
varying offset: vec2f;
varying colour: vec3f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let corner = vertexInputs.vertexIndex % 3u;
  let offset = (4.0 * vec2f(f32(corner % 2u), f32(corner / 2u)) - 1.0) * (uniforms.radius + 0.5);
  let centre = uniforms.worldView * vec4f(vertexInputs.position, 1.0);
  let shift = vec4f(offset, uniforms.lift, 0.0) * uniforms.pixel;
  vertexOutputs.position = uniforms.projection * (centre + shift);
  vertexOutputs.offset = offset;
  vertexOutputs.colour = vertexInputs.tint;
}
