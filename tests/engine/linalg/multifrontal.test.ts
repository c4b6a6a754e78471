import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dissect } from '#engine/linalg/dissection.ts';
import { costOf, factorFronts } from '#engine/linalg/multifrontal.ts';
import { largestGap, noise } from '../../support/systems.ts';

/** Each node's own block is `shift` × I more than it takes to outweigh its links. */
function matrixOf(rows, links, size, shift, held = []) {
  const lists = Array.from({ length: rows }, (_, row) =>
    [...new Set([row, ...links.filter((link) => link.includes(row)).flat()])].sort((a, b) => a - b),
  );
  let end = rows + 1;
  const indices = Uint32Array.from([
    end,
    ...lists.map(({ length }) => (end += length)),
    ...lists.flat(),
  ]);
  const entry = (i, j) =>
    i === j ? size * lists[Math.floor(i / size)].length + shift : Math.sin(i * j + i + j);
  const values = lists.flatMap((list, row) =>
    list.flatMap((column) =>
      Array.from({ length: size * size }, (_, k) =>
        entry(row * size + Math.floor(k / size), column * size + (k % size)),
      ),
    ),
  );
  const times = (x) =>
    x.map((_, i) =>
      lists[Math.floor(i / size)].reduce(
        (sum, column) =>
          x
            .slice(column * size, (column + 1) * size)
            .reduce((own, value, j) => own + entry(i, column * size + j) * value, sum),
        0,
      ),
    );
  return {
    rows,
    columns: rows,
    size,
    indices,
    values: Float64Array.from(values),
    isHeld: (unknown) => held.includes(unknown),
    times,
  };
}

const { signal } = new AbortController();

test('any positive definite matrix is solved, wherever its nodes lie and whichever are held', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(59), fc.nat(59)), { maxLength: 150, size: 'max' }),
      fc.integer({ min: 1, max: 3 }),
      fc.array(fc.nat(59)),
      fc.nat(),
      async (links, size, held, seed) => {
        const matrix = matrixOf(60, links, size, 1, held);
        const solve = await factorFronts(
          matrix,
          dissect(matrix, noise(240, seed % 1000).map(Math.round)),
          signal,
        );
        const x = noise(60 * size).map((value, i) => (held.includes(i) ? 0 : value));
        const b = matrix.times(x);
        solve(b);
        expect(largestGap(b, x)).toBeLessThan(1e-12);
      },
    ),
    { numRuns: 60 },
  ));

test('an indefinite matrix has no factor', async () => {
  const matrix = matrixOf(2, [[0, 1]], 1, -1.5);
  expect(await factorFronts(matrix, dissect(matrix, new Float64Array(8)), signal)).toBeUndefined();
});

test('a grid is cut along its lines, so that its work grows as the cube of its side', () => {
  const workOf = (side) => {
    const nodes = [...Array(side * side).keys()];
    const links = nodes.flatMap((node) => [
      ...(node % side > 0 ? [[node, node - 1]] : []),
      ...(node >= side ? [[node, node - side]] : []),
    ]);
    const fronts = dissect(
      matrixOf(nodes.length, links, 1, 1),
      Float64Array.from(nodes.flatMap((node) => [node % side, Math.floor(node / side), 0, 0])),
    );
    expect(fronts.at(-1).own).toHaveLength(side);
    return costOf(fronts, 1).work;
  };
  expect(workOf(48) / workOf(24)).toBeLessThan(10);
});
