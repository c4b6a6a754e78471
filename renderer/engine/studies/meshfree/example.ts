import { deckText } from '../../formats/deck-writer.ts';
import type { NamedBytes } from '../../formats/terrain-file.ts';
import { blankAnalysis, type AtNodes, type LoadStep } from '../../mesh/analysis.ts';
import { blockMesh } from '../../mesh/block.ts';
import type { ElementType } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';

// A bank of clay on dense sand, in plane strain under its own weight, in m, kN, kPa and tonnes.

const [WIDTH, GROUND, CREST] = [60, 10, 20];
/** x at the top and the toe of the face, which falls 1 in 2. */
const [BROW, TOE] = [20, 40];

/** With `fineness` cells up the bank. */
export function slopeOf(fineness: number, type: ElementType): MeshModel {
  const mesh = blockMesh(
    [6 * fineness, 2 * fineness],
    (i, j) => (j < fineness || i < 4 * fineness ? type : undefined),
    (u, v) => {
      const rise = Math.max(0, 2 * v - 1);
      const x = u * WIDTH * (1 - rise * (1 - BROW / TOE));
      return [x, v * CREST].map((value) => Number(value.toFixed(9)));
    },
  );
  const { coordinates, elementNodes, elementStarts } = mesh;
  const elements = mesh.elementIds.map((_, element) => element);
  const nodes = mesh.nodeIds.map((_, node) => node);
  const isHigh = (element: number) =>
    coordinates[3 * elementNodes[elementStarts[element]] + 1] >= GROUND;
  const [sand, clay] = [elements.filter((element) => !isHigh(element)), elements.filter(isHigh)];
  const base = nodes.filter((node) => coordinates[3 * node + 1] === 0);
  const sides = nodes.filter((node) => coordinates[3 * node] % WIDTH === 0 && !base.includes(node));
  mesh.sets = [
    { name: 'SAND', of: 'elements', members: sand },
    { name: 'CLAY', of: 'elements', members: clay },
    { name: 'BASE', of: 'nodes', members: base },
    { name: 'SIDES', of: 'nodes', members: sides },
  ];
  const stillAlong = (...lists: Uint32Array[]): AtNodes => ({
    nodes: Uint32Array.from(lists.flatMap((list) => [...list])),
    axes: Uint32Array.from(lists.flatMap((list, axis) => Array.from(list, () => axis))),
    values: Float64Array.from(lists.flatMap((list) => Array.from(list, () => 0))),
  });
  const weight: LoadStep = {
    name: 'Weight',
    physics: 'elasticity',
    fixed: stillAlong(Uint32Array.of(...base, ...sides), base),
    nodalLoads: stillAlong(),
    faceLoads: [],
    bodyLoads: [{ kind: 'gravity', elements, acceleration: [0, -9.81, 0] }],
  };
  const soil = (name: string, modulus: number, ratio: number, density: number) => ({
    name,
    elastic: [{ temperature: 0, values: [modulus, ratio] }],
    density: [{ temperature: 0, values: [density] }],
  });
  const analysis = {
    ...blankAnalysis('plane-strain'),
    materials: [soil('Sand', 80_000, 0.3, 2), soil('Clay', 20_000, 0.35, 1.8)],
    sections: [sand, clay].map((own, material) => ({ elements: own, material, thickness: 1 })),
    steps: [weight],
  };
  return { mesh, analysis };
}

export function exampleSlope(): NamedBytes {
  const text = [...deckText(slopeOf(10, 'quad4'))].join('');
  return { name: 'soil-slope.inp', bytes: new TextEncoder().encode(text) };
}
