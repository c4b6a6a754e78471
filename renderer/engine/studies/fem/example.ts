import { deckText } from '../../formats/deck-writer.ts';
import type { NamedBytes } from '../../formats/terrain-file.ts';
import { blankAnalysis, type AtNodes, type LoadStep } from '../../mesh/analysis.ts';
import { blockMesh } from '../../mesh/block.ts';
import { FACES, nodesOfFace } from '../../mesh/mesh.ts';

// A steel lifting hook, in mm, N and MPa. Its centre line runs down the shank, bends back, and goes round the origin.

const CELLS = [44, 4, 3];
const RADIUS = 48;
const SHANK = 50;
const BEND = Math.PI / 3;
const BOWL = 1.45 * Math.PI;
const LENGTH = SHANK + RADIUS * (BEND + BOWL);
/** A sling bears on the cells between these angles, so that it pulls nearly along the shank. */
const SADDLE = [1.36 * Math.PI, 1.72 * Math.PI];
const PRESSURE = 10;
/** Places among a brick's faces. */
const [INNER_FACE, FIRST_FACE] = [4, 5];

/** x and z of the centre line at this distance along it, and the angle of the outward normal. */
function centreAt(distance: number): [number, number, number] {
  const shoulder = 2 * RADIUS * Math.sin(BEND);
  const turn = (distance - SHANK) / RADIUS;
  if (turn <= 0) return [0, shoulder + SHANK - distance, Math.PI];
  if (turn <= BEND)
    return [RADIUS * (Math.cos(turn) - 1), shoulder - RADIUS * Math.sin(turn), Math.PI - turn];
  const angle = Math.PI - 2 * BEND + turn;
  return [RADIUS * Math.cos(angle), RADIUS * Math.sin(angle), angle];
}

/** u runs along the hook, v inward and w across. The section is deepest and most tapered where the bending is greatest. */
function placeOf(u: number, v: number, w: number): number[] {
  const [x, z, angle] = centreAt(u * LENGTH);
  const swell = Math.exp(-(((u - 0.52) / 0.26) ** 2));
  const tip = 1 - 0.55 * u ** 8;
  const outward = (0.5 - v) * (20 + 18 * swell) * tip;
  const width = (20 + 14 * swell * (v - 0.4)) * tip;
  return [x + outward * Math.cos(angle), (0.5 - w) * width, z + outward * Math.sin(angle)].map(
    (value) => Number(value.toFixed(5)),
  );
}

export function exampleDeck(): NamedBytes {
  const mesh = blockMesh(CELLS, () => 'hex20r', placeOf);
  const [along, deep] = CELLS;
  const elements = mesh.elementIds.map((_, element) => element);
  const top = elements.filter((element) => element % along === 0);
  const held = Uint32Array.from(
    new Set([...top].flatMap((element) => nodesOfFace(mesh, FACES * element + FIRST_FACE))),
  );
  const saddle = elements
    .filter((element) => {
      const [, , angle] = centreAt((((element % along) + 0.5) / along) * LENGTH);
      const isInner = Math.floor(element / along) % deep === deep - 1;
      return isInner && angle > SADDLE[0] && angle < SADDLE[1];
    })
    .map((element) => FACES * element + INNER_FACE);
  mesh.sets = [
    { name: 'HOOK', of: 'elements', members: elements },
    { name: 'SHANK', of: 'nodes', members: held },
    { name: 'SADDLE', of: 'faces', members: saddle },
  ];
  const stillAt = (nodes: Uint32Array): AtNodes => ({
    nodes: new Uint32Array(3 * nodes.length).map((_, i) => nodes[Math.floor(i / 3)]),
    axes: new Uint32Array(3 * nodes.length).map((_, i) => i % 3),
    values: new Float64Array(3 * nodes.length),
  });
  const lift: LoadStep = {
    name: 'Lift',
    physics: 'elasticity',
    fixed: stillAt(held),
    nodalLoads: stillAt(new Uint32Array()),
    faceLoads: [
      { kind: 'pressure', faces: saddle, values: new Float64Array(saddle.length).fill(PRESSURE) },
    ],
    bodyLoads: [],
  };
  const analysis = {
    ...blankAnalysis('solid'),
    materials: [{ name: 'Steel', elastic: [{ temperature: 0, values: [210_000, 0.3] }] }],
    sections: [{ elements, material: 0, thickness: 1 }],
    steps: [lift],
  };
  const text = [...deckText({ mesh, analysis })].join('');
  return { name: 'lifting-hook.inp', bytes: new TextEncoder().encode(text) };
}
