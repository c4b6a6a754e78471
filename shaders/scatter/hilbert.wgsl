import constants::DIMENSION;

// How far along Hilbert's curve a cell is, on a grid of 2^bits cells a side. After Skilling (2004).
fn hilbertIndex(cell: vec3u, bits: u32) -> u32 {
  var x = cell;
  for (var bit = 1u << (bits - 1); bit > 1; bit >>= 1) {
    for (var axis = 0u; axis < DIMENSION; axis++) {
      let isSet = (x[axis] & bit) != 0;
      let swapped = select((x[0] ^ x[axis]) & (bit - 1), 0, isSet);
      x[0] ^= select(swapped, bit - 1, isSet);
      x[axis] ^= swapped;
    }
  }
  var index = 0u;
  for (var level = bits; level > 0; level--) {
    for (var axis = 0u; axis < DIMENSION; axis++) {
      index = (index << 1) | (((x[axis] >> (level - 1)) ^ index) & 1);
    }
  }
  return index;
}
