import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { coloursOf } from '#engine/mesh/colouring.ts';
import { nodesOfElement, startsOf } from '#engine/mesh/mesh.ts';
import { layoutOf } from '#engine/studies/fem/solver/layout.ts';

test('a layout has every element once, with its own nodes, and no two of a colour share one', () => {
  const cells = fc.array(fc.constantFrom('hex8', 'wedge15', 'tet4', 'tet10', undefined), {
    minLength: 27,
    maxLength: 27,
  });
  fc.assert(
    fc.property(cells, (types) => {
      fc.pre(types.some(Boolean));
      const mesh = blockMesh(
        [3, 3, 3],
        (i, j, k) => types[i + 3 * j + 9 * k],
        (u, v, w) => [9 * v, u, w * w],
      );
      const { nodes, elements, connectivity, groups } = layoutOf(mesh);
      const { indices } = connectivity;
      const met = [];
      for (const { type, colours } of groups) {
        for (const { start, length } of colours) {
          const used = indices.subarray(indices[start], indices[start + length]);
          expect(new Set(used).size).toBe(used.length);
          const own = [...elements.subarray(start, start + length)];
          expect(Array.from(used, (place) => nodes[place])).toEqual(
            own.flatMap((element) => [...nodesOfElement(mesh, element)]),
          );
          expect(own.every((element) => mesh.elementTypes[element] === type)).toBe(true);
          met.push(...own);
        }
      }
      expect(met.sort((a, b) => a - b)).toEqual([...mesh.elementIds.keys()]);
    }),
    { numRuns: 30 },
  );
});

test('a fan of a hundred triangles takes a hundred colours', () => {
  const elementNodes = Uint32Array.from(
    { length: 300 },
    (_, k) => k % 3 && Math.floor(k / 3) + (k % 3),
  );
  const fan = {
    nodeIds: new Uint32Array(102),
    elementStarts: startsOf(new Uint32Array(100)),
    elementNodes,
  };
  expect(new Set(coloursOf(fan).colours).size).toBe(100);
});
