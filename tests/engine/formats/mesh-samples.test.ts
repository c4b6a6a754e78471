import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { deckText } from '#engine/formats/deck-writer.ts';
import { readModel } from '#main/store/input-files.ts';
import { hasCcx, solvedByCcx } from '../../support/ccx.ts';
import { measureOf, setIn } from '../../support/mesh-files.ts';

// Real files, which are not ours to ship. SOURCES.md beside them has what other programs read from each.
const folder = join(process.env.FIELDBENCH_SAMPLES ?? '', 'meshes');
const present = existsSync(join(folder, 'SOURCES.md'));
const sources = present ? readFileSync(join(folder, 'SOURCES.md'), 'utf8') : '';
const rows = Array.from(sources.matchAll(/^\| `(\S+)` \|.*\| (.*) \|$/gm), ([, name, facts]) => [
  name,
  facts,
]);
const named = (pattern) => rows.filter(([name]) => pattern.test(name));
const read = (name) => readModel(join(folder, name), {});
const referenceOf = (name) => join(folder, name.replace(/inp$/, 'ref.csv'));

const CELLS = {
  Triangle: 'tri',
  Quadrilateral: 'quad',
  Tetrahedron: 'tet',
  triangle: 'tri',
  tetra: 'tet',
};

describe.skipIf(!present)('the sample meshes', () => {
  test('are all listed', () => expect(rows).toHaveLength(72));

  test.each(named(/\.inp$/))('%s', async (name, facts) => {
    const model = await read(name);
    const [, nodes, elements, size] = /^(\d+) nodes;.*?(\d+) C[A-Z3]{2}(\d+R?)(;|$)/.exec(facts);
    expect([model.nodes, model.elements]).toEqual([Number(nodes), Number(elements)]);
    expect(
      Object.keys(model.types)
        .join()
        .replace(/^[a-z]+/, ''),
    ).toBe(size.toLowerCase());
    if (name.includes('other-analyses'))
      expect(model.refusal).toMatch(/line \d+: \*(FREQUENCY|DEFORMATION PLASTICITY)/);
    else expect(model.refusal).toBeUndefined();
    if (!hasCcx || !existsSync(referenceOf(name)) || model.nodes > 2000) return;

    // The references of plane stress differ from plain ccx by a stated share.
    const bound = 2e-6 + (1.05 * Number(/differs by (\S+)%/.exec(facts)?.[1] ?? 0)) / 100;
    const solved = solvedByCcx([...deckText(model)].join(''));
    const table = readFileSync(referenceOf(name), 'utf8').trim().split('\n').slice(1);
    const pairs = table.flatMap((row) => {
      const [id, ...values] = row.split(',').map(Number);
      return values.map((value, i) => [Math.abs(value), Math.abs(value - solved.get(id)[i])]);
    });
    const [largest, gap] = [0, 1].map((i) => Math.max(...pairs.map((pair) => pair[i])));
    expect(gap / largest).toBeLessThan(bound);
  });

  test.each(named(/\.(msh|vtu)$/))('%s', async (name, facts) => {
    const { nodes, types, box, dimension, mesh } = await read(name);
    expect(nodes).toBe(parseInt(facts));
    const listed = Array.from(
      facts.matchAll(/(\d+) (Triangle|Quadrilateral|Tetrahedron|triangle|tetra) ?(\d*)/g),
      ([, count, cell, size]) => [CELLS[cell] + (size || 4), Number(count)],
    );
    expect(types).toEqual(
      Object.fromEntries(listed.filter(([type]) => dimension === 2 || type.startsWith('tet'))),
    );
    const ends = /box ([^;]*)/
      .exec(facts)[1]
      .match(/[-\de.]+/g)
      .map(Number);
    box.flat().forEach((end, i) => expect(end).toBeCloseTo(ends[i], 5));
    const measure = /(?:area|volume) ([^;]*)/.exec(facts)?.[1];
    if (measure) expect(measureOf(mesh) / measure).toBeCloseTo(1, 5);
    for (const [, group, own, count] of facts.matchAll(/(\w+) \((\d), (\d+)\)/g)) {
      const of = ['elements', 'faces'][dimension - own];
      expect(setIn(mesh, group, 'nodes').length).toBeGreaterThan(0);
      if (of) expect(setIn(mesh, group, of)).toHaveLength(Number(count));
    }
  });

  test.each(named(/\.(bdf|step|stl)$/))('%s is refused by name', (name) =>
    expect(read(name)).rejects.toThrow(
      { bdf: 'Nastran', step: 'STEP', stl: 'STL' }[name.split('.')[1]],
    ),
  );
});
