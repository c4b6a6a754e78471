import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import { isHeld } from './nodes.ts';
import type { Prolonging } from './prolongation.ts';

// The equation is with linalg/multigrid/prolong.wgsl.

export function prolong(
  { matrix, inverse, damping, links, translations, nodes, centres, made }: Plain<Prolonging>,
  part: Part,
): void {
  const { rows, height, width, indices, upper } = made;
  const size = height * width;
  const [first, end] = shareOf(part, rows);
  const [rigid, scaled] = [new Float64Array(size), new Float64Array(height)];
  /** Adds factor × the rigid motions of a node about a centre. */
  const addRigid = (
    node: number,
    centre: number,
    factor: number,
    into: Float64Array,
    at: number,
  ) => {
    for (let i = 0; i < height; i++) {
      if (isHeld(nodes, node, i)) continue;
      if (!isHeld(centres, centre, i)) into[at + i * width + i] += factor;
      for (let motion = translations; i < translations && motion < width; motion++) {
        const about = translations === 3 ? motion - 3 : 2;
        if (about === i) continue;
        const lever = nodes[4 * node + 3 - i - about] - centres[4 * centre + 3 - i - about];
        into[at + i * width + motion] += about === (i + 1) % 3 ? factor * lever : -factor * lever;
      }
    }
  };

  for (let row = first; row < end; row++) {
    const [start, stop] = [indices[row], indices[row + 1]];
    for (let k = matrix.indices[row]; damping > 0 && k < matrix.indices[row + 1]; k++) {
      const aggregate = links[k];
      addRigid(matrix.indices[k], aggregate, 1, rigid.fill(0), 0);
      const [from, to] = [
        (k - rows - 1) * height * height,
        (placeOf(indices, row, aggregate) - rows - 1) * size,
      ];
      for (let j = 0; j < height; j++) {
        for (let motion = 0; motion < width; motion++) {
          const moved = rigid[j * width + motion];
          for (let i = 0; moved !== 0 && i < height; i++)
            upper[to + i * width + motion] += matrix.upper[from + i * height + j] * moved;
        }
      }
    }
    for (let k = start; k < stop; k++) {
      const at = (k - rows - 1) * size;
      for (let motion = 0; damping > 0 && motion < width; motion++) {
        for (let i = 0; i < height; i++) scaled[i] = -damping * upper[at + i * width + motion];
        for (let i = 0; i < height; i++) {
          let sum = 0;
          for (let j = 0; j < height; j++)
            sum += inverse[(row * height + i) * height + j] * scaled[j];
          upper[at + i * width + motion] = sum;
        }
      }
      if (damping === 0) addRigid(row, indices[k], 1 / (stop - start), upper, at);
      else if (links[placeOf(matrix.indices, row, row)] === indices[k])
        addRigid(row, indices[k], 1, upper, at);
    }
  }
}
