// In Babylon's dialect. dots.fragment.glsl is the same for WebGL.

uniform radius: f32;
// 0 for a disc, and 1 for a square.
uniform squareness: f32;
// Above 1, it hardens the edge.
uniform opacity: f32;
// How strongly the rim is drawn.
uniform rim: f32;

varying offset: vec2f;
varying colour: vec3f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let q = abs(fragmentInputs.offset);
  let outside = mix(length(q), max(q.x, q.y), uniforms.squareness) - uniforms.radius;
  let blur = fwidth(fragmentInputs.offset.x);
  let cover = saturate(0.5 - outside / blur);
  if (cover < 0.15) {
    discard;
  }
  // A dark dot has a pale rim, so that it shows on a surface of its own colour.
  let colour = fragmentInputs.colour;
  let ink = vec3f(select(0.08, 0.7, dot(colour, vec3f(0.3, 0.6, 0.1)) < 0.3));
  let edge = saturate(0.5 + (outside + 0.8) / blur) * uniforms.rim;
  fragmentOutputs.color = vec4f(mix(colour, ink, edge), saturate(cover * uniforms.opacity));
}
