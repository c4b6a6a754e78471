// A dispatch is cut into short submissions, each of which numbers its workgroups from 0.
@group(1) @binding(0) var<uniform> firstGroup: u32;

fn groupNumber(id: vec3u) -> u32 {
  return firstGroup + id.x;
}
