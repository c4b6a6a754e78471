// In Babylon's dialect. dots.vertex.glsl is the same for WebGL.

attribute position: vec3f;
attribute place: vec3f;
attribute tint: vec3f;

uniform worldView: mat4x4f;
uniform projection: mat4x4f;
// The length that a pixel spans.
uniform pixel: f32;
uniform radius: f32;

// In pixels.
varying offset: vec2f;
varying colour: vec3f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let offset = vertexInputs.position.xy * (uniforms.radius + 0.5);
  // A dot stands a little forward, so that a surface through its centre does not cut it.
  let shift = vec4f(offset, 2.0 * uniforms.radius + 1.0, 0.0) * uniforms.pixel;
  let centre = uniforms.worldView * vec4f(vertexInputs.place, 1.0);
  vertexOutputs.position = uniforms.projection * (centre + shift);
  vertexOutputs.offset = offset;
  vertexOutputs.colour = vertexInputs.tint;
}
