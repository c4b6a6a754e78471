import type { Mesh } from './mesh.ts';

const AT_ONCE = 32;

/** Gives each element the first colour that none of its nodes has yet, so that no two of a colour share a node. */
export function coloursOf({ nodeIds, elementStarts, elementNodes }: Mesh): {
  colours: Uint32Array;
  count: number;
  /** The elements that name a node twice. */
  collapsed: Set<number>;
} {
  const colours = new Uint32Array(elementStarts.length - 1);
  /** A bit for each colour of this round. */
  const taken = new Int32Array(nodeIds.length);
  const left = new Uint32Array(colours.length);
  const collapsed = new Set<number>();
  let count = 0;
  for (let first = 0, waiting = colours.length; waiting > 0; first += AT_ONCE) {
    const round = waiting;
    waiting = 0;
    taken.fill(0);
    for (let i = 0; i < round; i++) {
      const element = first === 0 ? i : left[i];
      const start = elementStarts[element];
      const end = elementStarts[element + 1];
      let near = 0;
      for (let k = start; k < end; k++) near |= taken[elementNodes[k]];
      const bit = ~near & (near + 1);
      if (bit === 0) {
        left[waiting++] = element;
        continue;
      }
      for (let k = start; k < end; k++) {
        if (taken[elementNodes[k]] & bit) collapsed.add(element);
        taken[elementNodes[k]] |= bit;
      }
      colours[element] = first + 31 - Math.clz32(bit);
      if (colours[element] >= count) count = colours[element] + 1;
    }
  }
  return { colours, count, collapsed };
}
