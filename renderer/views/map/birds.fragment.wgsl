// In Babylon's dialect. birds.fragment.glsl is the same for WebGL.

uniform radius: f32;
uniform rim: vec4f;

varying offset: vec2f;
varying look: vec4f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let r = uniforms.radius;
  let p = fragmentInputs.offset;
  let q = abs(p);
  let look = fragmentInputs.look;
  // The distance outside a disc, a dart or a cross.
  var outside = length(p) - 0.75 * r;
  if (look.w > 1.5) {
    outside = max(0.7 * abs(q.x - q.y) - 0.28 * r, length(p) - 1.3 * r);
  } else if (look.w > 0.5) {
    outside = max(0.9 * q.x + 0.4 * p.y - 0.6 * r, -0.87 * p.y - 0.48 * q.x - 0.5 * r);
  }
  let body = saturate(0.5 - outside);
  let edge = saturate(1.2 - outside) * uniforms.rim.a * (1.0 - body);
  fragmentOutputs.color = vec4f(body * look.rgb + edge * uniforms.rim.rgb, body + edge);
}
