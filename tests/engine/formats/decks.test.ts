import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { includesOf, looksLikeMesh } from '#engine/formats/mesh-file.ts';
import { nodeLabel } from '#engine/mesh/mesh.ts';
import { vectorAt } from '#engine/mesh/vectors.ts';
import {
  BRICK,
  byUnknown,
  CUBE,
  faceOf,
  faultIn,
  heatStep,
  lines,
  measureOf,
  meshFrom,
  setIn,
  staticStep,
} from '../../support/mesh-files.ts';

const LOADED = lines(CUBE, '*BOUNDARY;BASE,1,3', staticStep('*CLOAD;TOP,3,0.25', '*DLOAD;1,P2,5'));
const SQUARE = '*NODE,NSET=NALL;1,0,0;2,1,0;3,1,1;4,0,1';
const STEEL = '*MATERIAL,NAME=M;*ELASTIC;1,0.3';
const labelsIn = (mesh, name) =>
  Array.from(setIn(mesh, name, 'nodes'), (node) => nodeLabel(mesh, node));

describe('the text of a deck', () => {
  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['no last line end', (text) => text.trimEnd()],
    ['blanks and tabs', (text) => text.replace(/[,=]/g, ' \t$& ').replace(/^/gm, '  ')],
    ['trailing commas', (text) => text.replaceAll('\n', ',\n')],
    ['comments and blank lines', (text) => text.replaceAll('\n', '\n** *NODE, 3\n\n')],
    [
      'lower case in keywords and uses',
      (text) => text.replace(/^(\*\w+|BASE|TOP|1,P2)/gm, (s) => s.toLowerCase()),
    ],
    ['wrapped keywords', (text) => text.replaceAll(',ELSET=', ',\n ELSET=')],
    ['wrapped elements', (text) => text.replace('1,1,2,3,4,5', '1,1,2,\n3\n4,5')],
    ['missing coordinates', (text) => text.replace('1,0,0,0', '1').replace('5,0,0,1', '5,,,1')],
    [
      'Fortran exponents',
      (text) => text.replace('100,0.25', '1.D2,2.5-1').replace('2,1,0', '2,+.1d+001,0'),
    ],
    ['long numbers', (text) => text.replace('3,0.25', `3,0.25${'0'.repeat(40)}E+000`)],
    ['quoted names', (text) => text.replaceAll('TOP', '"TOP"')],
    [
      'a heading and output requests',
      (text) =>
        `*HEADING\n2 * 3, "a\n${text.replace('*END STEP', '*NODE FILE,OUTPUT=3D\nU\n*RESTART,WRITE\n$&')}`,
    ],
    ['several node blocks', (text) => text.replace('5,0,0,1', '*NODE,NSET=NALL\n$&')],
    [
      'sets after their use',
      (text) => text.replace(/(\*NSET,NSET=BASE\n.*\n)([^]*?)(\*STEP)/, '$2$1$3'),
    ],
  ])('may have %s', async (_, rewrite) => {
    const [plain, other] = await Promise.all(
      [LOADED, rewrite(LOADED)].map((text) => meshFrom(text)),
    );
    const sorted = ({ mesh }) => ({
      ...mesh,
      sets: mesh.sets.toSorted((a, b) => a.name.localeCompare(b.name)),
    });
    expect(other.refusal).toBeUndefined();
    expect(sorted(other)).toEqual(sorted(plain));
    expect(other.analysis).toEqual(plain.analysis);
  });

  test('gives the nearest f64 to any number', async () => {
    const spelled = fc
      .tuple(
        fc.double({ noNaN: true, noDefaultInfinity: true, min: -1e300, max: 1e300 }),
        fc.integer({ min: 0, max: 30 }),
      )
      .map(([value, digits]) => (digits % 3 ? value.toExponential(digits) : String(value)));
    await fc.assert(
      fc.asyncProperty(fc.tuple(spelled, spelled, spelled), async (texts) => {
        const { mesh } = await meshFrom(lines(BRICK.replace('1,0,0,0', `1,${texts}`)));
        expect(vectorAt(mesh.coordinates, 0)).toEqual(texts.map(Number));
      }),
    );
  });

  test('never crashes the reader, however it is damaged', async () => {
    const deck = LOADED + lines(heatStep('*FILM;LID,F,1,2', '*DFLUX;EALL,BF,1'));
    const scrap = fc.constantFrom(
      '',
      ',',
      '\n',
      '*',
      '-',
      '.',
      '0',
      '99999999999',
      'e',
      '"',
      '=',
      '\0',
      'é',
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(deck.length), fc.nat(12), scrap, async (at, cut, text) => {
        const fault = await faultIn(deck.slice(0, at) + text + deck.slice(at + cut));
        expect(fault ?? 'part.inp: fine.').toMatch(/^part\.inp(, line \d+)?: .*\.$/);
      }),
      { numRuns: 600 },
    );
  });
});

describe('nodes, elements and sets', () => {
  test('keep ids of any size and order', async () => {
    const ids = fc.uniqueArray(fc.integer({ min: 1, max: 2 ** 32 - 1 }), {
      minLength: 8,
      maxLength: 60,
    });
    await fc.assert(
      fc.asyncProperty(ids, async (all) => {
        const used = all.slice(-8);
        const { mesh, unusedNodes } = await meshFrom(
          lines(
            '*NODE',
            ...all.map((id, i) => `${id},${i}`),
            '*ELEMENT,TYPE=C3D8',
            `4000000000,${used}`,
            '*NSET,NSET=A,GENERATE;1,4294967295',
          ),
        );
        expect(Array.from(mesh.elementNodes, (node) => mesh.nodeIds[node])).toEqual(used);
        expect([unusedNodes, setIn(mesh, 'A', 'nodes').length]).toEqual([all.length - 8, 8]);
      }),
    );
  });

  test('sets take ranges, other sets and later additions', async () => {
    const { mesh, notes } = await meshFrom(
      lines(
        BRICK,
        '*NSET,NSET=Odd,GENERATE;1,99,2',
        '*NSET,NSET=Both;odd,2,3,77',
        '*NSET,NSET=BOTH;4,Both',
        '*NSET,NSET=Of,ELSET=EALL',
      ),
    );
    expect(labelsIn(mesh, 'Both').sort()).toEqual(['1', '2', '3', '4', '5', '7']);
    expect(labelsIn(mesh, 'Of')).toHaveLength(8);
    expect(notes).toEqual([expect.stringContaining('line 15: set Both has node 77')]);
  });

  test.each([
    ['CPS4', 'quad4', 'plane-stress', 0.5],
    ['DC2D4', 'quad4', 'plane-stress', 0.5],
    ['CPE4R', 'quad4r', 'plane-strain', 0.5],
    ['CAX4', 'quad4', 'axisymmetric', 1],
    ['DCAX4', 'quad4', 'axisymmetric', 1],
  ])('%s is a %s in %s, and may be clockwise', async (name, type, idealisation, thickness) => {
    const model = await meshFrom(
      lines(
        SQUARE,
        `*ELEMENT,TYPE=${name},ELSET=E;1,1,4,3,2`,
        STEEL,
        '*SOLID SECTION,ELSET=E,MATERIAL=M;0.5',
      ),
    );
    expect(model).toMatchObject({ types: { [type]: 1 }, idealisation, refusal: undefined });
    expect(model.analysis.sections[0].thickness).toBe(thickness);
    expect([...model.mesh.elementNodes]).toEqual([0, 3, 2, 1]);
  });

  test('elements of fewer dimensions mark faces and nodes, and can be loaded', async () => {
    const { mesh, elements, analysis } = await meshFrom(
      lines(
        CUBE,
        '*ELEMENT,TYPE=CPS4,ELSET=SIDE;2,3,2,6,7',
        '*ELEMENT,TYPE=T3D2,ELSET=EDGE;3,1,5',
        staticStep('*DSLOAD;SIDE,P,2'),
      ),
    );
    expect(elements).toBe(1);
    expect([...setIn(mesh, 'SIDE', 'faces')]).toEqual([faceOf(0, 4)]);
    expect(labelsIn(mesh, 'EDGE')).toEqual(['1', '5']);
    expect([...analysis.steps[0].faceLoads[0].faces]).toEqual([faceOf(0, 4)]);
  });

  test('a surface with no side named is the outside', async () => {
    const { mesh } = await meshFrom(lines(BRICK, '*SURFACE,NAME=SKIN;EALL,'));
    expect(setIn(mesh, 'SKIN', 'faces')).toHaveLength(6);
  });

  test('unused nodes go with their supports, unless an equation has them', async () => {
    const { mesh, nodes, unusedNodes, analysis } = await meshFrom(
      lines(
        '*NODE;20;21',
        CUBE,
        '*EQUATION;2;TOP,3,1,;21,3,-1',
        staticStep('*BOUNDARY;20,1,3', '*CLOAD;21,3,1'),
      ),
    );
    expect([nodes, unusedNodes, analysis.steps[0].fixed.nodes.length]).toEqual([10, 1, 0]);
    expect([...analysis.equations[0].starts]).toEqual([0, 2, 4, 6, 8]);
    expect(byUnknown(mesh, analysis.equations[0])).toEqual({
      '5 z': 1,
      '6 z': 1,
      '7 z': 1,
      '8 z': 1,
      '21 z': -4,
    });
  });

  test('an equation pairs sets by rising id, unless they are unsorted', async () => {
    const pairs = async (flag) => {
      const { mesh, analysis } = await meshFrom(
        lines(BRICK, '*NSET,NSET=A;1,2', `*NSET,NSET=B${flag};6,5`, '*EQUATION;2;A,11,1,B,11,-1'),
      );
      return [
        analysis.equations[0].physics,
        ...analysis.equations[0].nodes.map((node) => mesh.nodeIds[node]),
      ];
    };
    expect(await pairs('')).toEqual(['heat', 1, 5, 2, 6]);
    expect(await pairs(',UNSORTED')).toEqual(['heat', 1, 6, 2, 5]);
  });

  test('materials have tables, and the later section counts', async () => {
    const { analysis } = await meshFrom(
      lines(
        CUBE,
        '*MATERIAL,NAME=Hot;*ELASTIC,TYPE=ISO;9,.3,0;8,.31,500;*EXPANSION,ZERO=20.;1e-5',
        '*CONDUCTIVITY,TYPE=ORTHO;1,2,3',
        '*SOLID SECTION,ELSET=EALL,MATERIAL=HOT',
      ),
    );
    expect(analysis.materials[1]).toEqual({
      name: 'Hot',
      elastic: [
        { temperature: 0, values: [9, 0.3] },
        { temperature: 500, values: [8, 0.31] },
      ],
      expansion: [{ temperature: 0, values: [1e-5] }],
      expansionZero: 20,
      conductivity: [{ temperature: 0, values: [1, 2, 3] }],
    });
    expect(analysis.sections).toEqual([{ elements: Uint32Array.of(0), material: 1, thickness: 1 }]);
  });

  test('many small cards, and a large set named again and again, give few arrays', async () => {
    const count = 20_000;
    const each = (card) => Array.from({ length: count }, (_, i) => card(i + 1)).join(';');
    const { analysis } = await meshFrom(
      lines(
        each((id) => `*NODE,NSET=N;${id},${id},${id % 2}`),
        `*NODE;${count + 1};${count + 2}`,
        each((id) => `*ELEMENT,TYPE=CPS3,ELSET=E;${id},${id},${id + 1},${id + 2}`),
        STEEL,
        each(() => '*SOLID SECTION,ELSET=E,MATERIAL=M'),
        staticStep(
          each(() => '*CLOAD;N,1,1;*BOUNDARY;N,2'),
          each((id) => `*DLOAD;E,P1,1;${id},GRAV,1,1,0,0`),
        ),
      ),
    );
    const [{ nodalLoads, fixed, faceLoads, bodyLoads }] = analysis.steps;
    expect([analysis.sections.length, faceLoads.length, bodyLoads.length]).toEqual([1, 1, 1]);
    expect([fixed.nodes.length, nodalLoads.nodes.length, nodalLoads.values[7]]).toEqual([
      count,
      count,
      count,
    ]);
  });
});

describe('parts and instances', () => {
  const assembly = (...steps) =>
    lines(
      '*Part, name="My part"',
      BRICK,
      '*Nset, nset=End;1',
      '*Solid Section, elset=EALL, material=M;,',
      '*End Part',
      '*Assembly, name=Assembly',
      '*Instance, name=A-1, part="My part";*End Instance',
      '*Instance, name="B 1", part="My part";10, 0, 0;10, 0, 0, 10, 0, 5, 90;*End Instance',
      '*Nset, nset=End, instance="B 1";7',
      '*Nset, nset=End, instance=A-1;8',
      '*Elset, elset=_Lid_S2, internal, instance="B 1";1,',
      '*Surface, type=ELEMENT, name=Lid;_Lid_S2, S2',
      '*End Assembly',
      STEEL,
      ...steps,
    );

  test('are moved and then turned, each with its own ids and names', async () => {
    const { mesh, analysis } = await meshFrom(
      assembly(
        staticStep(
          '*Boundary;a-1.END, ENCASTRE;"B 1".End, YASYMM',
          '*Cload;End, 1, 2.;"B 1".2, 2, 3.',
        ),
      ),
    );
    expect(mesh.instances).toEqual([
      { name: 'A-1', firstNode: 0, firstElement: 0 },
      { name: 'B 1', firstNode: 8, firstElement: 1 },
    ]);
    expect(vectorAt(mesh.coordinates, 8 + 6)).toEqual([9, 1, 1]);
    expect(measureOf(mesh)).toBeCloseTo(2, 12);
    expect([...analysis.sections[0].elements]).toEqual([0, 1]);
    const [{ fixed, nodalLoads }] = analysis.steps;
    expect(Object.keys(byUnknown(mesh, fixed))).toEqual([
      'A-1.1 x',
      'A-1.1 y',
      'A-1.1 z',
      'B 1.1 x',
      'B 1.1 z',
    ]);
    expect(byUnknown(mesh, nodalLoads)).toEqual({ 'B 1.7 x': 2, 'A-1.8 x': 2, 'B 1.2 y': 3 });
  });

  test("follow Abaqus, where OP=NEW on *DSLOAD leaves *DLOAD's loads, and new gravity replaces the old", async () => {
    const { analysis } = await meshFrom(
      assembly(
        staticStep('*Dload;, GRAV, 2., 0., 0., -1.', '*Dsload;Lid, P, 1.'),
        staticStep(
          '*Dsload, op=NEW, follower=NO;Lid, TRVEC, 10., 3., 4., 0.',
          '*Dload;, GRAV, 5., 1., 0., 0.',
        ),
      ),
    );
    expect(analysis.steps[1]).toMatchObject({
      faceLoads: [
        { kind: 'traction', faces: Uint32Array.of(faceOf(1, 2)), values: Float64Array.of(6, 8, 0) },
      ],
      bodyLoads: [{ kind: 'gravity', elements: Uint32Array.of(0, 1), acceleration: [5, 0, 0] }],
    });
  });

  test.each([
    ['PINNED', 'xyz'],
    ['XSYMM', 'x'],
    ['YSYMM', 'y'],
    ['ZSYMM', 'z'],
    ['XASYMM', 'yz'],
    ['ZASYMM', 'xy'],
  ])('%s holds %s', async (name, axes) => {
    const { analysis } = await meshFrom(assembly(staticStep(`*Boundary;A-1.3, ${name}`)));
    expect(Array.from(analysis.steps[0].fixed.axes, (axis) => 'xyz'[axis]).join('')).toBe(axes);
  });
});

describe('includes', () => {
  const main = lines(
    '*INCLUDE, INPUT=mesh\\all.msh',
    staticStep('*DLOAD;*include,input="my load.dlo"'),
  );
  const files = {
    'mesh/all.msh': lines('*INCLUDE,INPUT=cube.inp', '*INCLUDE,INPUT=mesh/fix.inp'),
    'mesh/cube.inp': lines(CUBE),
    'mesh/fix.inp': lines('*BOUNDARY;BASE,1,3'),
    'my load.dlo': '** From cgx\n1, P2, 3',
  };

  test('nest, supply data, and count in the hash', async () => {
    const { analysis, source } = await meshFrom(main, 'part.inp', files);
    expect([
      analysis.steps[0].fixed.nodes.length,
      ...analysis.steps[0].faceLoads[0].values,
    ]).toEqual([12, 3]);
    const changed = await meshFrom(main, 'part.inp', { ...files, 'my load.dlo': '1, P2, 4' });
    expect(changed.source.sha256).not.toBe(source.sha256);
    expect(includesOf(Buffer.from(main))).toEqual(['mesh/all.msh', 'my load.dlo']);
  });

  test('are named where they are missing, endless or wrong', async () => {
    expect(await faultIn(main)).toBe(
      'part.inp, line 1: *INCLUDE failed: mesh/all.msh: there is no such file.',
    );
    expect(await faultIn('*INCLUDE,INPUT=a', 'part.inp', { a: '*INCLUDE,INPUT=a' })).toMatch(
      /a includes itself/,
    );
    expect(await faultIn(main, 'part.inp', { ...files, 'my load.dlo': '\n9, P2, 4' })).toBe(
      'my load.dlo, line 2: element 9 is not defined.',
    );
  });

  test.each(['private,words', '1,private', '* private, words=1', '1,P2,private'])(
    'that are no deck are not quoted: %s',
    async (text) => {
      const fault = await faultIn(main, 'part.inp', { ...files, 'my load.dlo': text });
      expect(fault).toMatch(/^my load.dlo, line 1: /);
      expect(fault).not.toMatch(/private/i);
    },
  );
});

describe('what would change the answer is refused, and the mesh is kept', () => {
  test.each([
    ['*PLASTIC;200,0', 28, '*PLASTIC is not supported'],
    ['*TIE,NAME=T;A,B', 28, '*TIE is not'],
    ['*CONTACT PAIR,INTERACTION=I', 28, '*CONTACT PAIR is not'],
    ['*SHELL SECTION,ELSET=EALL,MATERIAL=M', 28, '*SHELL SECTION is not'],
    ['*BOUNDRY;1,1', 28, '*BOUNDRY is not'],
    ['*SYSTEM;1,2,3', 28, '*SYSTEM is not'],
    [
      '*ELEMENT,TYPE=C3D8I;2,1,2,3,4,5,6,7,8',
      28,
      'C3D8I is not supported. The nearest that is solved is C3D8',
    ],
    ['*ELEMENT,TYPE=SPRINGA;2,1,2', 28, 'element type SPRINGA is not'],
    [
      '*ELEMENT,TYPE=T3D2,ELSET=R;2,1,7;*SOLID SECTION,ELSET=R,MATERIAL=M',
      30,
      'a section for T3D2',
    ],
    ['*MATERIAL,NAME=W;*ELASTIC,TYPE=ORTHO', 29, 'TYPE=ORTHO on *ELASTIC'],
    ['*SOLID SECTION,ELSET=EALL,MATERIAL=M,ORIENTATION=O', 28, 'ORIENTATION=O on *SOLID SECTION'],
    [
      '*SOLID SECTION,ELSET=EALL,MATERIAL=TIN',
      28,
      'material TIN is not defined. Defined materials: M',
    ],
    ['*INITIAL CONDITIONS,TYPE=STRESS', 28, 'TYPE=STRESS on'],
    ['*STEP,NLGEOM;*FREQUENCY;*END STEP', 28, 'Also not supported: *FREQUENCY (part.inp, line 29)'],
    ['*STEP,NLGEOM=YES;*END STEP', 28, 'NLGEOM=YES on *STEP'],
    ['*STEP;*HEAT TRANSFER;*END STEP', 29, 'transient *HEAT TRANSFER'],
    ['*STEP;*STATIC;*CLOAD;5,1,1', 28, 'has no *END STEP'],
    ['*CLOAD;5,1,1', 28, 'must come between *STEP and *END STEP'],
    [`${staticStep()};*STEP,PERTURBATION;*END STEP`, 31, 'PERTURBATION'],
    [staticStep('1,1;TOP,3,1'), 31, 'A keyword is missing'],
    [staticStep('*CLOAD,AMPLITUDE=A;5,1,1'), 30, 'AMPLITUDE=A on *CLOAD'],
    [staticStep('*BOUNDARY,FIXED'), 30, 'FIXED on *BOUNDARY'],
    [staticStep('*TEMPERATURE,FILE=a.frd'), 30, 'FILE=a.frd on'],
    [
      staticStep('*BOUNDARY;SUPPORT,1'),
      31,
      'set SUPPORT is not defined. Defined sets: NALL, BASE, TOP.',
    ],
    [staticStep('*BOUNDARY;TOP,4,4,0.1'), 31, 'degree of freedom 4'],
    [staticStep('*CLOAD;5,5,1'), 31, 'degree of freedom 5'],
    [staticStep('*CLOAD;5,1,1,5'), 31, 'has 4 values, and may have 3'],
    [staticStep('*CLOAD;5,1,nan'), 31, '"nan" is not a number'],
    [`*NODE;9;${staticStep('*CLOAD;9,1,1')}`, 33, 'node 9 has a load, and belongs to no element'],
    [staticStep('*DLOAD;1,P1NU,1'), 31, 'load type "P1NU"'],
    [staticStep('*DLOAD;1,P7,1'), 31, 'element 1 has no face 7'],
    [staticStep('*DLOAD;EALL,GRAV,1'), 31, 'no length'],
    [
      staticStep('*DLOAD;EALL,CENTRIF,1,0,0,0,1,0,0;1,CENTRIF,1,0,0,0,0,1,0'),
      32,
      'a second CENTRIF',
    ],
    [heatStep('*RADIATE;1,R1,0,1'), 31, '*RADIATE is not'],
    [
      `*MATERIAL,NAME=K;*CONDUCTIVITY;1,0;2,9;*SOLID SECTION,ELSET=EALL,MATERIAL=K;${heatStep()}`,
      29,
      'varies with temperature',
    ],
    ['*MATERIAL,NAME=K;*ELASTIC;2,0,9;1,0,5', 31, 'must rise'],
    ['*EQUATION;2;1,1,1', 30, 'does not have its 2 terms'],
    ['*TRANSFORM,NSET=TOP;1,0,0,2,0,0', 29, 'do not fix the axes'],
  ])('%s', async (cards, line, words) => {
    const { refusal, nodes, steps } = await meshFrom(lines(CUBE, cards));
    expect(refusal).toMatch(`part.inp, line ${line}: `);
    expect(refusal).toContain(words);
    expect([nodes >= 8, steps]).toEqual([true, []]);
  });

  test('plane stress beside plane strain', async () => {
    const deck = lines(SQUARE, '*ELEMENT,TYPE=CPS3;1,1,2,3', '*ELEMENT,TYPE=CPE3;2,1,3,4');
    expect((await meshFrom(deck)).refusal).toMatch('line 8: element type CPE3 beside CPS3');
  });
});

test.each([
  [lines(SQUARE, '*ELEMENT,TYPE=S4;1,1,2,3,4'), 'a.inp', 'line 6: element type S4 is not'],
  [lines(SQUARE, '*ELEMENT,TYPE=B31;1,1,2'), 'a.inp', 'line 6: element type B31 is not'],
  [lines(SQUARE, '5,0,0,1;*ELEMENT,TYPE=CPS3;1,1,2,5'), 'a.inp', 'plane of constant z'],
  [lines(SQUARE), 'a.inp', 'no solid or plane elements'],
  [lines(SQUARE, '*NGEN;1,9', '*ELEMENT,TYPE=CPS3;1,1,2,7'), 'a.inp', 'line 6: *NGEN is not'],
  [lines(BRICK, '2,1,2,3,4,5,6,7,9'), 'a.inp', 'line 12: node 9 of element 2 is not defined'],
  [
    lines(BRICK, '2,1,2,3;3,1,2,3,4,5,6,7,8'),
    'a.inp',
    'line 12: element 2 does not have the 8 nodes',
  ],
  [lines(BRICK, '1,1,2,3,4,5,6,7,8'), 'a.inp', 'element 1 is defined twice'],
  [lines(BRICK, '*NODE;1,5'), 'a.inp', 'node 1 is defined twice'],
  [lines('*NODE;1, 0,5, 1,0, 2,0'), 'a.inp', 'line 2: this line of *NODE has 7 values'],
  [lines('*NODE;1 0.5 1.0 2.0'), 'a.inp', '"1 0.5 1.0 2.0" is not a number'],
  [lines('*PART,NAME=P', BRICK), 'a.inp', '*PART has no *END PART'],
  [Buffer.from(lines(BRICK), 'utf16le'), 'a.inp', 'not UTF-8'],
  ['', 'a.inp', 'is empty'],
  ['SOL 101\nCEND\nBEGIN BULK\nGRID    1\n', 'a.dat', 'Nastran files are not read'],
  ['ISO-10303-21;\n', 'a.txt', 'a STEP file holds a shape'],
  ['\0\0\0', 'a.STL', 'an STL file holds a surface'],
  ['# vtk DataFile Version 3.0\n', 'a.vtk', 'only VTU is read'],
])('a file with no mesh to show is an error (%#)', async (content, name, words) => {
  await expect(meshFrom(content, name)).rejects.toThrow(words);
  expect(looksLikeMesh(name, Buffer.from(content))).toBe(true);
});

test('content counts for more than the name', async () => {
  expect((await meshFrom(lines(BRICK), 'all.msh')).source.format).toBe('Abaqus deck');
  expect(looksLikeMesh('heights.txt', Buffer.from('1 2 3\n4 5 6\n'))).toBe(false);
});
