// Places are in extended precision, so that an offset keeps its digits however far off the origin is.
import constants::DIMENSION;
import package::linalg::wide::{Wide, rounded};

alias Place = array<Wide, DIMENSION>;
@if(SOLID) alias Vector = vec3f;
@if(!SOLID) alias Vector = vec2f;

fn offsetOf(place: Place, origin: Place) -> Vector {
  var offset = Vector();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    offset[axis] = rounded(place[axis][0] - origin[axis][0]) + (place[axis][1] - origin[axis][1]);
  }
  return offset;
}

// `half` is half of each side. Its lower parts are unused.
struct Box {
  centre: Place,
  half: Place,
}

// The half of a box with nothing in it, which is further from any place than all others are.
const EMPTY = -1e18f;

fn halfOf(box: Box) -> Vector {
  var half = Vector();
  for (var axis = 0u; axis < DIMENSION; axis++) {
    half[axis] = box.half[axis][0];
  }
  return half;
}
