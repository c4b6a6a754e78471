// A level's nodes: x, y and z, and a bit for each unknown that is held. A node's unknowns are its
// translations, and on coarse levels then its rotations.
@group(0) @binding(14) var<uniform> translations: u32;
@group(0) @binding(15) var<storage> nodes: array<vec4f>;

fn isHeld(node: vec4f, unknown: u32) -> bool {
  return ((u32(node.w) >> unknown) & 1) != 0;
}

// How far an unknown of a node goes in a unit rigid motion about a centre: t + θ × lever.
fn rigidShare(node: vec4f, unknown: u32, centre: vec4f, motion: u32) -> f32 {
  let about = select(2, motion - 3, translations == 3);
  if (isHeld(node, unknown) || isHeld(centre, motion)) {
    return 0;
  }
  if (unknown >= translations || motion < translations || about == unknown) {
    return f32(unknown == motion);
  }
  let lever = (node - centre)[3 - unknown - about];
  return select(-lever, lever, about == (unknown + 1) % 3);
}
