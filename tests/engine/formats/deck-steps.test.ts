import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deckText } from '#engine/formats/deck-writer.ts';
import { blankAnalysis } from '#engine/mesh/analysis.ts';
import { blockMesh } from '#engine/mesh/block.ts';
import { ELEMENT_TYPES, SHAPES } from '#engine/mesh/mesh.ts';
import { orientationOf } from '#engine/mesh/orientation.ts';
import { exampleDeck } from '#engine/studies/fem/example.ts';
import { hasCcx, solvedByCcx } from '../../support/ccx.ts';
import {
  areaOf,
  BRICK,
  byUnknown,
  CUBE,
  faceOf,
  heatStep,
  lines,
  meshFrom,
  setIn,
  staticStep,
} from '../../support/mesh-files.ts';

const written = (model) => [...deckText(model)].join('');
const stepsOf = async (...cards) => (await meshFrom(lines(CUBE, ...cards))).analysis.steps;
const valuesIn = (steps, pick) => steps.map((step) => [...(pick(step)?.values ?? [])]);

describe('from step to step', () => {
  test('loads add up within a step, replace those of earlier steps, and go with OP=NEW', async () => {
    const steps = await stepsOf(
      staticStep('*CLOAD;7,3,1;7,1,5;*CLOAD;7,3,2', '*DLOAD;1,P2,1;*DSLOAD;LID,P,2'),
      staticStep('*CLOAD;7,3,4', '*DLOAD;EALL,P2,7'),
      staticStep(),
      staticStep('*CLOAD,OP=NEW;7,2,1;*CLOAD,OP=NEW;7,2,1', '*DSLOAD,OP=NEW'),
    );
    expect(valuesIn(steps, (step) => step.nodalLoads)).toEqual([[3, 5], [4, 5], [4, 5], [2]]);
    expect(valuesIn(steps, (step) => step.faceLoads[0])).toEqual([[3], [7], [7], []]);
  });

  test('the last support counts, and OP=NEW removes even those of the model', async () => {
    const steps = await stepsOf(
      '*BOUNDARY;1,1,6;1,11,11,9',
      staticStep('*BOUNDARY;1,2,2,1;1,2,,2'),
      heatStep(),
      staticStep('*BOUNDARY,OP=NEW;2,1,1,3'),
    );
    expect(valuesIn(steps, (step) => step.fixed)).toEqual([[0, 2, 0], [9], [3]]);
  });

  test("a static step takes the last heat step's temperatures, and then its own", async () => {
    const steps = await stepsOf(
      staticStep('*TEMPERATURE;1,5'),
      '*STEP,NAME=Both;*COUPLED TEMPERATURE-DISPLACEMENT,STEADY STATE;*FILM;1,F2,1,2;*SFILM;LID,F,3,4;*END STEP',
      staticStep('*TEMPERATURE;2,6'),
      staticStep('*TEMPERATURE,OP=NEW'),
    );
    expect(
      steps.map(({ name, physics, heatStep }) => `${name} ${physics} ${heatStep ?? '-'}`),
    ).toEqual([
      'Step-1 elasticity -',
      'Both heat -',
      'Both elasticity 1',
      'Step-3 elasticity 1',
      'Step-4 elasticity -',
    ]);
    expect(valuesIn(steps, (step) => step.temperatures)).toEqual([[5], [], [], [6], []]);
    expect(valuesIn(steps, (step) => step.faceLoads[0])).toEqual([[], [3, 4], [], [], []]);
  });

  test('a node that a set names twice is loaded once, with a note', async () => {
    const { mesh, analysis, notes } = await meshFrom(
      lines(CUBE, '*NSET,NSET=A;5,5', staticStep('*CLOAD;A,1,1')),
    );
    expect(byUnknown(mesh, analysis.steps[0].nodalLoads)).toEqual({ '5 x': 1 });
    expect(notes).toEqual([expect.stringContaining('A names some members twice')]);
  });
});

describe('a written deck', () => {
  test('reads back as the same mesh, for every element', async () => {
    const size = fc.double({ min: 1e-7, max: 1e7, noNaN: true });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...ELEMENT_TYPES), size, async (type, scale) => {
        const isSolid = SHAPES[ELEMENT_TYPES.indexOf(type)].dimension === 3;
        const mesh = blockMesh(
          isSolid ? [2, 1, 1] : [2, 2],
          () => type,
          (...at) => at.map((x) => ((x - 0.5) * scale) / 3).slice(0, isSolid ? 3 : 2),
        );
        mesh.sets = [{ name: 'Side', of: 'faces', members: Uint32Array.of(faceOf(1, 3)) }];
        const text = written({ mesh, analysis: blankAnalysis(isSolid ? 'solid' : 'plane-strain') });
        const back = await meshFrom(text);
        expect({ ...back.mesh, coordinates: null }).toEqual({ ...mesh, coordinates: null });
        expect(
          back.mesh.coordinates.every((x, i) => Math.abs(x - mesh.coordinates[i]) < 1e-13 * scale),
        ).toBe(true);
        for (const fields of text
          .split('\n')
          .filter((line) => /^\d/.test(line))
          .map((line) => line.split(/, ?/).filter(Boolean))) {
          expect(fields.length).toBeLessThanOrEqual(16);
          expect(Math.max(...fields.map(({ length }) => length))).toBeLessThanOrEqual(20);
        }
      }),
      { numRuns: 60 },
    );
  });

  test('reads back as the same analysis', async () => {
    const model = await meshFrom(
      lines(
        CUBE.replace('100,0.25', '100,0.25,0;90,0.3,50').replace(
          '*CONDUCTIVITY;1',
          '*CONDUCTIVITY,TYPE=ORTHO;1,2,3',
        ),
        '*TRANSFORM,NSET=TOP,TYPE=C;0,0,0,0,0,1',
        '*EQUATION;5;5,1,1,6,1,2,7,1,3,8,1,4;8,2,5',
        '*INITIAL CONDITIONS,TYPE=TEMPERATURE;NALL,20',
        heatStep(
          '*BOUNDARY;BASE,11,11,3',
          '*CFLUX;7,11,1',
          '*DFLUX;EALL,BF,2;1,S3,4',
          '*FILM;1,F2,5,6',
        ),
        staticStep(
          '*BOUNDARY;BASE,1,3',
          '*CLOAD;7,2,1',
          '*TEMPERATURE;5,9',
          '*DLOAD;1,P4,2;EALL,GRAV,3,0,1,0;EALL,CENTRIF,4,1,2,3,0,0,1',
        ),
      ),
    );
    const back = await meshFrom(written(model));
    expect(back.analysis.steps).toHaveLength(2);
    expect([back.mesh, back.analysis]).toEqual([model.mesh, model.analysis]);
  });

  test('has ids and names that differ across instances', async () => {
    const { mesh } = await meshFrom(
      written(
        await meshFrom(
          lines(
            '*PART,NAME=P',
            BRICK,
            '*END PART',
            ...['Tür.1', 'Tur_1', '部品'].map(
              (name) => `*INSTANCE,NAME=${name},PART=P;*END INSTANCE`,
            ),
          ),
        ),
      ),
    );
    expect(new Set(mesh.nodeIds).size).toBe(24);
    expect(mesh.sets.slice(0, 3).map(({ name }) => name)).toEqual([
      'Tur_1_NALL',
      'Tur_1_NALL_2',
      'N_NALL',
    ]);
  });

  test.each(['tri6', 'quad8', 'quad4'])(
    'turns a clockwise %s round, and its faces with it',
    async (type) => {
      const mesh = blockMesh(
        [1, 1],
        () => type,
        (u, v) => [-u * (2 + v), v * (1 + u)],
      );
      mesh.sets = [1, 2, 3].map((side) => ({
        name: `S${side}`,
        of: 'faces',
        members: Uint32Array.of(faceOf(0, side)),
      }));
      const back = (await meshFrom(written({ mesh, analysis: blankAnalysis() }))).mesh;
      expect([orientationOf(mesh, 0), orientationOf(back, 0)]).toEqual([-1, 1]);
      for (const { name, members } of mesh.sets)
        expect(areaOf(back, setIn(back, name, 'faces'))).toBeCloseTo(areaOf(mesh, members), 6);
    },
  );

  test("gives a traction as forces, in the nodes' own axes", async () => {
    const model = await meshFrom(
      lines(CUBE, '*TRANSFORM,NSET=TOP;0,0,1,1,0,0', staticStep('*DSLOAD;LID,TRVEC,8,1,0,0')),
    );
    const { mesh, analysis } = await meshFrom(written(model));
    const two = expect.closeTo(2, 12);
    expect(byUnknown(mesh, analysis.steps[0].nodalLoads)).toEqual({
      '5 y': two,
      '6 y': two,
      '7 y': two,
      '8 y': two,
    });
  });
});

describe.skipIf(!hasCcx)('CalculiX', () => {
  // A written deck states each step afresh, so it agrees only if the reader carried things over as ccx does.
  async function expectAlike(deck) {
    const model = await meshFrom(deck);
    expect(model.refusal).toBeUndefined();
    const [own, rewritten] = [deck, written(model)].map((text) =>
      [...solvedByCcx(text).values()].flat(),
    );
    const largest = Math.max(...own.map(Math.abs));
    expect(Math.max(...own.map((value, i) => Math.abs(value - rewritten[i])))).toBeLessThanOrEqual(
      2e-6 * largest + 1e-12,
    );
  }
  const MODEL = `${CUBE};*ELSET,ELSET=OTHER;1;*INITIAL CONDITIONS,TYPE=TEMPERATURE;NALL,4;*BOUNDARY;BASE,1,3;BASE,11,11,1`;
  const cardOf = (keyword, data) =>
    fc
      .tuple(
        fc.constantFrom('', '', ',OP=NEW'),
        fc.array(fc.constantFrom(...data), { maxLength: 3 }),
        fc.integer({ min: 1, max: 9 }),
      )
      .map(([op, rows, value]) => [keyword + op, ...rows].join(';').replaceAll('#', value));
  const decksOf = (stepOf, ...cards) =>
    fc
      .array(fc.array(fc.oneof(...cards), { maxLength: 4 }), { minLength: 2, maxLength: 3 })
      .map((steps) =>
        lines(MODEL, ...steps.map((own) => stepOf(...own))).replace(
          /(?<=\*BOUNDARY,OP=NEW\n)/g,
          lines('BASE,1,3;BASE,11,11,1'),
        ),
      );

  test('carries static loads over as the reader does', async () => {
    const decks = decksOf(
      staticStep,
      cardOf('*CLOAD', ['TOP,1,#', '7,1,#', '7,3,#']),
      cardOf('*DLOAD', [
        '1,P2,#',
        'EALL,P4,#',
        'EALL,GRAV,#,0,0,1',
        'EALL,GRAV,#,1,0,0',
        'OTHER,GRAV,#,0,0,1',
        'EALL,CENTRIF,#,0,0,0,1,0,0',
      ]),
      cardOf('*DSLOAD', ['LID,P,#']),
      cardOf('*BOUNDARY', ['5,2,2,0.0#', 'TOP,2']),
      cardOf('*TEMPERATURE', ['TOP,#', '7,#']),
    );
    await fc.assert(fc.asyncProperty(decks, expectAlike), {
      numRuns: 20,
    });
  });

  test('carries heat loads over as the reader does', async () => {
    // ccx 2.20 also loses a flux where a film comes between it and a second on its face.
    const filmsFirst = (...cards) =>
      heatStep(...cards.toSorted((a, b) => b.startsWith('*FILM') - a.startsWith('*FILM')));
    const decks = decksOf(
      filmsFirst,
      cardOf('*CFLUX', ['TOP,11,#', '7,11,#']),
      cardOf('*DFLUX', ['1,S2,#', 'EALL,BF,#', 'OTHER,BF,#']),
      // ccx 2.20 loses a source that follows a surface on the same card.
      cardOf('*DFLUX', ['LID,S,#']),
      cardOf('*FILM', ['1,F2,#,2', 'EALL,F4,3,#']),
      cardOf('*BOUNDARY', ['5,11,11,#']),
    );
    await fc.assert(fc.asyncProperty(decks, expectAlike), {
      numRuns: 12,
    });
  });

  test.each([
    [
      'temperatures from a heat step',
      `${heatStep('*FILM;1,F2,50,1')};${staticStep()};${staticStep('*TEMPERATURE;7,0')}`,
    ],
    [
      'local axes and an equation',
      `*TRANSFORM,NSET=TOP,TYPE=C;-1,0,0,-1,0,1;*EQUATION;2;5,3,1,7,3,-2;${staticStep('*CLOAD;TOP,2,1')}`,
    ],
  ])('agrees on %s', (_, cards) => expectAlike(lines(MODEL, cards)));

  test('runs the example, whose hook sinks by a fraction of a millimetre', () => {
    const moved = [...solvedByCcx(Buffer.from(exampleDeck().bytes).toString()).values()];
    expect(Math.max(...moved.map((u) => Math.hypot(...u)))).toBeCloseTo(0.5463, 4);
  });
});
