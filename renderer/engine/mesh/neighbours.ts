import { powerAbove } from '../spans.ts';
import { FACES, SHAPES, type Mesh } from './mesh.ts';

/** For a face on the outside, and for a place at which an element has no face. */
export const OUTSIDE = 0xffffffff;
export const NO_FACE = 0xfffffffe;

const CORNERS = SHAPES.map(({ faces, corners }) =>
  faces.map((face) => face.filter((node) => node < corners)),
);
const NONE = 0x3fffffff;

/** For each face, the face of another element that has the same corners. */
export function neighboursOf(mesh: Mesh): Uint32Array {
  const { elementTypes, elementStarts, elementNodes } = mesh;
  const across = new Uint32Array(FACES * elementTypes.length).fill(NO_FACE);
  // Unmatched faces wait in hashed lists, as [link, face, the two least corners, the greatest].
  const heads = new Int32Array(powerAbove(4 * elementTypes.length)).fill(-1);
  const waiting = new Int32Array(5 * 6 * elementTypes.length);
  let [used, unused] = [0, -1];
  for (let element = 0; element < elementTypes.length; element++) {
    const faces = CORNERS[elementTypes[element]];
    for (let place = 0; place < faces.length; place++) {
      const corners = faces[place];
      let least = NONE;
      let next = NONE;
      let greatest = 0;
      for (let k = 0; k < corners.length; k++) {
        const node = elementNodes[elementStarts[element] + corners[k]];
        if (node !== least) next = Math.min(next, Math.max(least, node));
        least = Math.min(least, node);
        greatest = Math.max(greatest, node);
      }
      // A collapsed element has faces of no size.
      if (next === NONE || (corners.length > 2 && next === greatest)) continue;
      const face = FACES * element + place;
      const list = (least + 2 * next + 5 * greatest) & (heads.length - 1);
      let before = -1;
      let at = heads[list];
      for (; at >= 0; before = at, at = waiting[at])
        if (waiting[at + 2] === least && waiting[at + 3] === next && waiting[at + 4] === greatest)
          break;
      if (at >= 0) {
        across[face] = waiting[at + 1];
        across[waiting[at + 1]] = face;
        if (before < 0) heads[list] = waiting[at];
        else waiting[before] = waiting[at];
        waiting[at] = unused;
        unused = at;
        continue;
      }
      across[face] = OUTSIDE;
      if (unused < 0) at = 5 * used++;
      else [at, unused] = [unused, waiting[unused]];
      waiting[at] = heads[list];
      waiting[at + 1] = face;
      waiting[at + 2] = least;
      waiting[at + 3] = next;
      waiting[at + 4] = greatest;
      heads[list] = at;
    }
  }
  return across;
}

export function outsideFaces(across: Uint32Array): Uint32Array {
  const faces: number[] = [];
  for (let face = 0; face < across.length; face++) if (across[face] === OUTSIDE) faces.push(face);
  return Uint32Array.from(faces);
}
