import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import { shadowAt } from '../krylov.twin.ts';
import { invertFactor } from './cholesky.ts';
import { distanceOf, isHeld } from './nodes.ts';
import type { Inversion, Survey } from './smoother.ts';

// The reasons are with the shaders, in linalg/multigrid.

const [OWN_SHIFT, COMMON_SHIFT] = [1e-5, 1e-9];

export function invert(
  { matrix, translations, nodes, inverse, traits, noise }: Plain<Inversion>,
  part: Part,
): void {
  const { rows, height: size, indices, upper } = matrix;
  const [first, end] = shareOf(part, rows);
  const [block, root] = [new Float64Array(size * size), new Float64Array(size * size)];
  for (let row = first; row < end; row++) {
    if (indices[row] === indices[row + 1]) continue;
    const offset = (placeOf(indices, row, row) - rows - 1) * size * size;
    for (let i = 0; i < size * size; i++) block[i] = upper[offset + i];
    traits[2 * row + 1] = 1e30;
    for (let k = indices[row]; k < indices[row + 1]; k++)
      traits[2 * row + 1] = Math.min(
        traits[2 * row + 1],
        distanceOf(nodes, row, indices[k]) || 1e30,
      );
    for (let i = 0; i < translations; i++) {
      traits[2 * row] = Math.max(traits[2 * row], block[i * size + i]);
    }
    for (let i = 0; i < size; i++)
      block[i * size + i] += OWN_SHIFT * block[i * size + i] + COMMON_SHIFT * traits[2 * row];
    invertFactor(block, root, size, (unknown, pivot) => (isHeld(nodes, row, unknown) ? 0 : pivot));
    for (let k = 0; k < size; k++) {
      for (let i = 0; i <= k; i++) {
        noise[row * size + i] += root[k * size + i] * shadowAt(row * size + k);
        for (let j = 0; j <= k; j++)
          inverse[(row * size + i) * size + j] += root[k * size + i] * root[k * size + j];
      }
    }
  }
}

export function survey({ matrix, vector, peaks, firstPeak }: Plain<Survey>, part: Part): void {
  const { rows, height: size, indices, upper } = matrix;
  const [first, end] = shareOf(part, rows);
  let peak = 0;
  for (let row = first; row < end; row++) {
    const offset = (placeOf(indices, row, row) - rows - 1) * size * size;
    let energy = 0;
    for (let i = 0; i < size; i++)
      for (let j = 0; j < size; j++)
        energy +=
          upper[offset + i * size + j] *
          (i === j ? 1 + OWN_SHIFT : 1) *
          vector[row * size + i] *
          vector[row * size + j];
    if (energy > peak) peak = energy;
  }
  peaks[firstPeak + part.index] = peak;
}
