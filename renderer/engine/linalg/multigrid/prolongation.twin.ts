import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import { addBlocks } from '../blocks/products.twin.ts';
import { isHeld } from './nodes.ts';
import type { Prolonging } from './prolongation.ts';

// The equation is with linalg/multigrid/prolong.wgsl.

export function prolong(args: Plain<Prolonging>, part: Part): void {
  const [first, end] = shareOf(part, args.made.rows);
  const block = new Float64Array(args.made.height * args.made.width);
  for (let row = first; row < end; row++) {
    if (args.damping > 0) smooth(args, row, block);
    else interpolate(args, row);
  }
}

function interpolate(args: Plain<Prolonging>, row: number): void {
  const { rows, height, width, indices, upper } = args.made;
  const share = 1 / (indices[row + 1] - indices[row]);
  for (let k = indices[row]; k < indices[row + 1]; k++)
    addRigid(args, row, indices[k], share, upper, (k - rows - 1) * height * width);
}

function smooth(args: Plain<Prolonging>, row: number, block: Float64Array): void {
  const { matrix, links, inverse, damping } = args;
  const { rows, height, width, indices, upper } = args.made;
  const size = height * width;
  const addBlock = addBlocks(height, height, width);
  for (let k = matrix.indices[row]; k < matrix.indices[row + 1]; k++) {
    for (let i = 0; i < size; i++) block[i] = 0;
    addRigid(args, matrix.indices[k], links[k], -damping, block, 0);
    const to = (placeOf(indices, row, links[k]) - rows - 1) * size;
    addBlock(
      matrix.upper,
      (k - rows - 1) * height * height,
      block,
      0,
      upper,
      to,
      height,
      height,
      width,
    );
  }
  const own = links[placeOf(matrix.indices, row, row)];
  for (let k = indices[row]; k < indices[row + 1]; k++) {
    const at = (k - rows - 1) * size;
    for (let i = 0; i < size; i++) {
      block[i] = upper[at + i];
      upper[at + i] = 0;
    }
    addBlock(inverse, row * height * height, block, 0, upper, at, height, height, width);
    if (indices[k] === own) addRigid(args, row, own, 1, upper, at);
  }
}

/** Adds factor × the rigid motions of a node about a centre, as a block. */
function addRigid(
  { made, translations, nodes, centres }: Plain<Prolonging>,
  node: number,
  centre: number,
  factor: number,
  into: Float64Array,
  at: number,
): void {
  const { height, width } = made;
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
}
