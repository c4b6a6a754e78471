import { describe, expect, test } from 'vitest';
import { deckText } from '#engine/formats/deck-writer.ts';
import { blankAnalysis } from '#engine/mesh/analysis.ts';
import { blockMesh } from '#engine/mesh/block.ts';
import { loadedMesh } from '#engine/models/mesh-model.ts';
import { analysisFor } from '#engine/studies/fem/definition.ts';
import { parametersSchema } from '#engine/studies/fem/parameters.ts';
import { describeParameters, formatField, parseFields } from '#engine/studies/fields.ts';
import { readStudyFile } from '#engine/studies/study-file.ts';
import { mapValues } from '#engine/records.ts';
import { hasCcx, solvedByCcx } from '../../../support/ccx.ts';
import {
  areaOf,
  byUnknown,
  CUBE,
  lines,
  meshFrom,
  staticStep,
} from '../../../support/mesh-files.ts';

/** 4 × 2, or 4 × 2 × 1, with a set of the nodes at its far end. */
function bar(type) {
  const isSolid = type.startsWith('hex');
  const mesh = blockMesh(
    isSolid ? [4, 2, 1] : [4, 2],
    () => type,
    (u, v, w) => [4 * u, 2 * v, w],
  );
  const end = mesh.nodeIds
    .map((_, node) => node)
    .filter((node) => mesh.coordinates[3 * node] === 4);
  mesh.sets = [{ name: 'End', of: 'nodes', members: end }];
  const origin = { name: 'bar', source: { file: 'bar.msh' }, notes: [] };
  return loadedMesh(origin, { mesh, analysis: blankAnalysis(isSolid ? 'solid' : undefined) });
}

const materials = [
  { youngsModulus: 100, poissonsRatio: 0, density: 2, expansion: 0.001, conductivity: 5 },
];
const supports = [{ on: { x: 0 }, fixed: true }];
const defined = (model, given) => analysisFor(model, parametersSchema.parse(given));

test('a deck keeps its analysis, but for what is given', async () => {
  const deck = await meshFrom(lines(CUBE, staticStep('*BOUNDARY;BASE,1,3')));
  expect(defined(deck, {})).toBe(deck.analysis);
  expect(defined(deck, { materials })).toMatchObject({
    steps: deck.analysis.steps,
    materials: [{ name: 'Material-1' }],
  });
  const { steps, materials: own } = defined(deck, { supports: [{ on: 'lid', uz: 0.1 }] });
  expect(own).toBe(deck.analysis.materials);
  expect(byUnknown(deck.mesh, steps[0].fixed)).toEqual({
    '5 z': 0.1,
    '6 z': 0.1,
    '7 z': 0.1,
    '8 z': 0.1,
  });
});

test('entries find their elements, faces and nodes', () => {
  const model = bar('quad4');
  const {
    sections,
    steps: [step],
  } = defined(model, {
    idealisation: 'plane-stress',
    materials: [{ ...materials[0], on: { x: [3, 4] }, thickness: 3 }, ...materials],
    supports,
    loads: [
      { on: ['END', { y: 2 }], pressure: 1 },
      { on: 'end', force: [12, 0] },
      { on: { x: 4, y: 2 }, nodalForce: [0, -1] },
      {
        spin: { speed: 3, axis: [0, 0, 2] },
        temperatureRise: { atOrigin: 1, gradient: [10, 100] },
      },
      { stressFreeTemperature: 20 },
    ],
  });
  expect(sections.map(({ elements, thickness }) => [elements.length, thickness])).toEqual([
    [8, 1],
    [2, 3],
  ]);
  expect(areaOf(model.mesh, step.faceLoads[0].faces)).toBeCloseTo(6, 12);
  expect(step.faceLoads[1].values[0]).toBeCloseTo(12 / (2 * 3), 12);
  expect(byUnknown(model.mesh, step.nodalLoads)).toEqual({ '15 y': -1 });
  expect(step.bodyLoads).toMatchObject([{ kind: 'spin', speedSquared: 9, axis: [0, 0, 1] }]);
  expect(byUnknown(model.mesh, step.temperatures)['15']).toBe(20 + 1 + 40 + 200);
});

test.skipIf(!hasCcx).each([
  ['a force', { supports, loads: [{ on: 'End', force: [10, 0, 0] }] }, (10 * 4) / (100 * 2)],
  [
    'a traction and a pressure',
    { supports, loads: [{ on: 'End', traction: [3, 0], pressure: 1 }] },
    (2 * 4) / 100,
  ],
  ['gravity', { supports, loads: [{ gravity: [5, 0, 0] }] }, (2 * 5 * 4 ** 2) / (2 * 100)],
  [
    'a flux and a source',
    {
      supports: [{ on: { x: 0 }, temperature: 1 }],
      loads: [{ on: 'End', flux: 10 }, { source: 5 }],
    },
    1 + 8 + 8,
  ],
  [
    'two films',
    {
      supports: [{ on: { x: 0 }, temperature: 0 }],
      loads: [0, 10].map((temperature) => ({
        on: 'End',
        film: { coefficient: 0.625, temperature },
      })),
    },
    2.5,
  ],
  [
    'heat and then strain',
    {
      supports: [
        { on: { x: 0 }, ux: 0, temperature: 30 },
        { on: { y: 0 }, uy: 0 },
        { on: { z: 0 }, uz: 0 },
      ],
      loads: [{ stressFreeTemperature: 20 }],
    },
    0.04,
  ],
])('a bar under %s gives what theory says', (_, given, expected) => {
  const model = bar('hex20');
  const solved = solvedByCcx(
    [...deckText({ ...model, analysis: defined(model, { materials, ...given }) })].join(''),
  );
  expect(solved.get(model.mesh.nodeIds.at(-1))[0]).toBeCloseTo(expected, 5);
});

describe('what is missing or wrong is named', () => {
  const plane = { idealisation: 'plane-strain', materials, supports };
  test.each([
    [
      'quad4',
      {},
      /bar.msh has no idealisation and no material and no step to solve\. Add .*"youngsModulus".*"supports"/,
    ],
    ['hex8', plane, 'is a solid mesh, so it cannot be plane-strain'],
    [
      'quad4',
      { ...plane, loads: [{ gravity: [0, 0, 1] }] },
      'loads[0].gravity: a plane mesh has only x and y',
    ],
    [
      'quad4',
      { ...plane, loads: [{ on: 'Top', pressure: 1 }] },
      'loads[0].on: set Top is not defined. Defined sets: End.',
    ],
    [
      'quad4',
      { ...plane, loads: [{ on: { x: 5 }, nodalForce: [1, 0] }] },
      'no nodes at {"x":5}. The mesh spans x 0 to 4',
    ],
    [
      'quad4',
      { ...plane, loads: [{ on: { x: 1 }, pressure: 1 }] },
      'no whole faces on the outside',
    ],
    [
      'quad4',
      { ...plane, loads: [{ source: 1 }, { temperatureRise: 1 }] },
      'loads[1].temperatureRise: ',
    ],
    [
      'hex8',
      { supports, materials: [{ conductivity: 1, thickness: 2 }] },
      'materials[0].thickness: ',
    ],
  ])('%s %j', (type, given, words) => expect(() => defined(bar(type), given)).toThrow(words));

  test.each([
    [
      { materials: [{ E: 1 }] },
      'parameters.materials[0]: "E" is not known. The keys are name, on, youngsModulus',
    ],
    [
      { materials: [{ youngsModulus: 1 }] },
      'parameters.materials[0]: give youngsModulus and poissonsRatio together',
    ],
    [{ supports: [{ on: 3, ux: 0 }] }, 'parameters.supports[0].on: give the name of a set'],
    [
      { loads: [{ source: 1 }, { on: 'A', pressure: '1' }] },
      'parameters.loads[1].pressure: it must be a number',
    ],
    [{ loads: [{ pressure: 0 }] }, 'parameters.loads[0]: say with "on" where it acts'],
    [{ loads: { pressure: 1 } }, 'parameters.loads: it must be a list'],
    [{ tolerance: 2 }, 'parameters.tolerance: it must be below 1'],
  ])('in a study file: %j', (parameters, words) => {
    const text = JSON.stringify({ study: 'fem', inputs: { mesh: { path: 'a.msh' } }, parameters });
    expect(() => readStudyFile('a.study.json', text)).toThrow(`a.study.json: ${words}`);
  });
});

test('JSON fields pass through a form, and are worded in the history', () => {
  const given = parametersSchema.parse({
    supports,
    loads: [{ on: 'Tür "A"', force: [1, 2] }, { source: 3 }],
  });
  expect(parseFields(parametersSchema, mapValues(given, formatField))).toEqual(given);
  expect(describeParameters(parametersSchema, given)).toBe(
    'Tolerance 1e-8; Supports (on (x 0), fixed true); Loads (on Tür "A", force [1, 2]), (source 3)',
  );
  expect(() => parseFields(parametersSchema, { loads: '[{on: 1}]' })).toThrow(
    /^Loads: .*Write it like \[\{"on"/,
  );
});
