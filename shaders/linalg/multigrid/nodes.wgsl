// A level's nodes. Their unknowns are translations, and on coarse levels then rotations.
import package::linalg::wide::Wide;

struct Node {
  position: array<Wide, 3>,
  // A bit for each unknown that is held.
  held: Wide,
}

@group(0) @binding(14) var<uniform> translations: u32;
@group(0) @binding(15) var<storage> nodes: array<Node>;

fn placeOf(node: Node) -> vec3f {
  return vec3f(node.position[0][0], node.position[1][0], node.position[2][0]);
}

fn distanceOf(a: u32, b: u32) -> f32 {
  return distance(placeOf(nodes[a]), placeOf(nodes[b]));
}

fn isHeld(node: Node, unknown: u32) -> bool {
  return ((u32(node.held[0]) >> unknown) & 1) != 0;
}

// How far an unknown of a node goes in a unit rigid motion about a centre: t + θ × lever.
fn rigidShare(node: Node, unknown: u32, centre: Node, motion: u32) -> f32 {
  let about = select(2, motion - 3, translations == 3);
  if (isHeld(node, unknown) || isHeld(centre, motion)) {
    return 0;
  }
  if (unknown >= translations || motion < translations || about == unknown) {
    return f32(unknown == motion);
  }
  let lever = (placeOf(node) - placeOf(centre))[3 - unknown - about];
  return select(-lever, lever, about == (unknown + 1) % 3);
}
