import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vtuPieces } from '#engine/formats/vtu-writer.ts';
import { blockMesh } from '#engine/mesh/block.ts';
import { ELEMENT_TYPES, SHAPES } from '#engine/mesh/mesh.ts';
import { temporaryFolder } from '../../support/command.ts';
import { hasGmsh, savedByGmsh } from '../../support/gmsh.ts';
import {
  areaOf,
  faultIn,
  lines,
  measureOf,
  meshFrom,
  midpointGap,
  setIn,
} from '../../support/mesh-files.ts';
import { hasMeshio, readByMeshio } from '../../support/meshio.ts';

const CORNERS = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const MIDDLES = [
  [0, 1],
  [1, 2],
  [0, 2],
  [0, 3],
  [2, 3],
  [1, 3],
].map(([a, b]) => CORNERS[a].map((x, i) => (x + CORNERS[b][i]) / 2));
const POINTS = [...CORNERS, ...MIDDLES];
const IDS = POINTS.map((_, i) => 10 * (i + 1));
const FLOOR = [10, 20, 30, 50, 60, 70];

/** One 10-node tetrahedron in two groups, with a group on one face. Rows hold [kind, ...values]. */
function gmshFile(version, binary) {
  const sections =
    version === '2.2'
      ? {
          Nodes: [
            ['count', 10],
            ...POINTS.map((at, i) => [
              ['int', IDS[i]],
              ['real', ...at],
            ]).flat(),
          ],
          Elements: [
            ['count', 3],
            ...[
              [1, 9, 5, FLOOR],
              [2, 11, 6, IDS],
              [3, 11, 7, IDS],
            ].map(([id, type, group, nodes]) => [
              'int',
              ...(binary ? [type, 1, 2, id] : [id, type, 2]),
              group,
              1,
              ...nodes,
            ]),
          ],
        }
      : {
          Entities: [
            ['size', 0, 0, 1, 1],
            ...[[5], [6, 7]].flatMap((groups) => [
              ['int', 1],
              ['real', 0, 0, 0, 1, 1, 1],
              ['size', groups.length],
              ['int', ...groups],
              ['size', 0],
            ]),
          ],
          Nodes: [
            ['size', 1, 10, 10, 100],
            ['int', 3, 1, 0],
            ['size', 10, ...IDS],
            ['real', ...POINTS.flat()],
          ],
          Elements: [
            ['size', 2, 2, 1, 2],
            ['int', 2, 1, 9],
            ['size', 1, 1, ...FLOOR],
            ['int', 3, 1, 11],
            ['size', 1, 2, ...IDS],
          ],
        };
  const row = ([kind, ...values]) =>
    binary && kind !== 'count'
      ? packed({ int: 'Int32', size: 'UInt64', real: 'Float64' }[kind], values, binary === 'big')
      : `${values.join(' ')}\n`;
  const pieces = [
    `$MeshFormat\n${version} ${binary ? 1 : 0} 8\n`,
    ...(binary ? [row(['int', 1]), '\n'] : []),
    '$EndMeshFormat\n',
    lines('$PhysicalNames;2;2 5 "Böden, $5";3 6 "Part";$EndPhysicalNames'),
    ...Object.entries(sections).flatMap(([name, rows]) => [
      `$${name}\n`,
      ...rows.map(row),
      `\n$End${name}\n`,
    ]),
    lines('$NodeData;1;"U";$EndNodeData'),
  ];
  return Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
}

function packed(type, values, isBigEndian) {
  const Kind = {
    Int32: Int32Array,
    UInt32: Uint32Array,
    UInt64: BigUint64Array,
    Float64: Float64Array,
  }[type];
  const bytes = Buffer.from(Kind.from(values, type === 'UInt64' ? BigInt : Number).buffer);
  return isBigEndian ? bytes[`swap${8 * Kind.BYTES_PER_ELEMENT}`]() : bytes;
}

async function expectSurvivesDamage(bytes, name) {
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
      expect((await faultIn(Uint8Array.from(bytes).with(at, byte), name)) ?? name).toMatch(name);
    }),
    { numRuns: 150 },
  );
  expect(await faultIn(bytes.subarray(0, bytes.length - 70), name)).toMatch(/cut short/);
}

describe('Gmsh', () => {
  const forms = ['2.2', '4.1'].flatMap((version) =>
    ['', 'little', 'big'].map((binary) => [version, binary]),
  );

  test.each(forms)('%s %s gives the mesh and its groups', async (version, binary) => {
    const { mesh, types, idealisation } = await meshFrom(gmshFile(version, binary), 'a.msh');
    expect([types, idealisation, midpointGap(mesh), [...mesh.nodeIds]]).toEqual([
      { tet10: 1 },
      'solid',
      0,
      IDS,
    ]);
    expect(mesh.sets.map(({ name, of, members }) => `${name} ${of} ${members.length}`)).toEqual([
      'Böden, $5 faces 1',
      'Böden, $5 nodes 6',
      'Part elements 1',
      'Part nodes 10',
      'volume-7 elements 1',
      'volume-7 nodes 10',
    ]);
    await expectSurvivesDamage(gmshFile(version, binary), 'a.msh');
  });

  const sheet = (element, z = 0) =>
    lines(
      `$MeshFormat;2.2 0 8;$EndMeshFormat;$Nodes;3;1 0 0 0;2 1 0 0;3 0 1 ${z};$EndNodes;$Elements;1;${element};$EndElements`,
    );
  test.each([
    [sheet('1 10 0 1 2 3'), 'Mesh.SecondOrderIncomplete = 1'],
    [sheet('1 7 0 1 2 3'), 'pyramids'],
    [sheet('1 21 0 1 2 3'), 'Mesh.ElementOrder'],
    [sheet('1 2 0 1 2 3', 1), 'gmsh -3'],
    [sheet('1 1 0 1 2'), 'Mesh.SaveAll = 1'],
    [sheet('1 2 0 1 2 4'), 'node 4 of element 1 is not defined'],
    [sheet('1 2 0 1 2 3;2 2 0 1 3 2'), '$Elements section is cut short or damaged'],
    [sheet('').replace('2.2', '4'), 'Mesh.MshFileVersion = 4.1'],
  ])('says what to change (%#)', (text, words) =>
    expect(meshFrom(text, 'a.msh')).rejects.toThrow(words),
  );

  test.skipIf(!hasGmsh).each([1, 2])(
    'itself writes tetrahedra, wedges and bricks of order %i',
    async (order) => {
      const script = `
      SetFactory("OpenCASCADE"); Rectangle(1) = {0, 0, 0, 1, 1}; Rectangle(2) = {2, 0, 0, 1, 1};
      Transfinite Surface{2}; Recombine Surface{2}; Extrude {0, 0, 2} { Surface{1, 2}; Layers{2}; Recombine; }
      Box(3) = {4, 0, 0, 1, 1, 2}; Physical Volume("All") = {1, 2, 3}; Physical Volume("Box") = {3};
      Physical Surface("Floor") = {1, 2}; Physical Surface("Again") = {2};
      Mesh.MeshSizeMin = 0.7; Mesh.ElementOrder = ${order}; Mesh.SecondOrderIncomplete = 1;`;
      const files = savedByGmsh(script, {
        'parametric.msh': 'Mesh.SaveParametric = 1;',
        'deck.inp': 'Mesh.SaveParametric = 0;',
        'binary.msh': 'Mesh.Binary = 1;',
        'old-binary.msh': 'Mesh.MshFileVersion = 2.2;',
        'old.msh': 'Mesh.Binary = 0;',
      });
      for (const [name, bytes] of files) {
        const { mesh, types } = await meshFrom(bytes, name);
        expect(Object.keys(types), name).toEqual(
          order === 1 ? ['tet4', 'wedge6', 'hex8'] : ['tet10', 'wedge15', 'hex20'],
        );
        expect(measureOf(mesh), name).toBeCloseTo(6, 9);
        expect(midpointGap(mesh), name).toBeLessThan(1e-9);
        expect(areaOf(mesh, setIn(mesh, 'Floor', 'faces')), name).toBeCloseTo(2, 9);
        expect(setIn(mesh, 'Box', 'elements'), name).toHaveLength(types.tet4 ?? types.tet10);
      }
    },
  );
});

describe('VTU', () => {
  const block = (type) =>
    blockMesh(
      SHAPES[ELEMENT_TYPES.indexOf(type)].dimension === 3 ? [2, 1, 1] : [2, 1],
      () => type,
      (u, v, w) => [u / 3, v, w],
    );

  /** A wedge in the order given, a triangle on its base, and a cell array. */
  function vtuFile(
    { format = 'ascii', raw, zlib, header = 'UInt32', isBigEndian },
    wedge = [0, 2, 1, 3, 5, 4],
    code = 13,
  ) {
    const appended = [];
    const array = (name, type, values) => {
      const bytes = packed(type, values, isBigEndian);
      const blocks = Array.from({ length: Math.ceil(bytes.length / 32) }, (_, i) =>
        deflateSync(bytes.subarray(32 * i, 32 * i + 32)),
      );
      const lengths = zlib
        ? [blocks.length, 32, bytes.length % 32, ...blocks.map(({ length }) => length)]
        : [bytes.length];
      const parts = [packed(header, lengths, isBigEndian), zlib ? Buffer.concat(blocks) : bytes];
      const encoded = raw
        ? Buffer.concat(parts)
        : Buffer.from(parts.map((part) => part.toString('base64')).join(''));
      const offset = Buffer.concat(appended).length;
      if (format === 'appended') appended.push(encoded);
      const content = { ascii: values.join(' '), binary: encoded, appended: '' }[format];
      return `<DataArray type="${type}" Name='${name}' format="${format}" offset="${offset}">\n ${content}\n</DataArray>`;
    };
    const head = `<?xml version="1.0"?><!-- a > b -->
      <VTKFile type="UnstructuredGrid" byte_order="${isBigEndian ? 'Big' : 'Little'}Endian" header_type="${header}" ${zlib ? 'compressor="vtkZLibDataCompressor"' : ''}>
      <UnstructuredGrid><Piece NumberOfPoints="6" NumberOfCells="2">
      <CellData>${array('R&amp;D', 'Int32', [4, 9])}</CellData>
      <Points>${array(
        'Points',
        'Float64',
        [0, 1].flatMap((z) => [0, 0, z, 1, 0, z, 0, 1, z]),
      )}</Points>
      <Cells>${array('connectivity', 'UInt64', [...wedge, 0, 1, 2])}${array('offsets', 'Int32', [6, 9])}${array('types', 'UInt32', [code, 5])}</Cells>
      </Piece></UnstructuredGrid>`;
    const tail = appended.length
      ? [
          `<AppendedData encoding="${raw ? 'raw' : 'base64'}">\n _`,
          ...appended,
          '\n</AppendedData>',
        ]
      : [];
    return Buffer.concat([head, ...tail, '</VTKFile>'].map((piece) => Buffer.from(piece)));
  }

  test.each([
    {},
    { format: 'binary' },
    { format: 'binary', zlib: true, header: 'UInt64' },
    { format: 'appended', zlib: true },
    { format: 'appended', raw: true, isBigEndian: true, header: 'UInt64' },
    { format: 'appended', raw: true, zlib: true },
  ])('is read as %j', async (form) => {
    const { mesh } = await meshFrom(vtuFile(form), 'a.vtu');
    expect([...mesh.elementNodes]).toEqual([0, 1, 2, 3, 4, 5]);
    expect(measureOf(mesh)).toBeCloseTo(0.5, 12);
    expect([[...setIn(mesh, 'R&D-4', 'elements')], [...setIn(mesh, 'R&D-9', 'faces')]]).toEqual([
      [0],
      [0],
    ]);
    await expectSurvivesDamage(vtuFile(form), 'a.vtu');
  });

  test('may have its wedges in the order of Abaqus', async () => {
    expect(measureOf((await meshFrom(vtuFile({}, [0, 1, 2, 3, 4, 5]), 'a.vtu')).mesh)).toBeCloseTo(
      0.5,
      12,
    );
  });

  test('names what it cannot take', async () => {
    expect(await faultIn(vtuFile({}, undefined, 42), 'a.vtu')).toMatch(
      'polyhedra are not supported',
    );
    expect(await faultIn(vtuFile({}, [0, 2, 1, 3, 5, 6]), 'a.vtu')).toMatch('point 6 of cell 0');
    const lz4 = vtuFile({ format: 'binary', zlib: true }).toString().replace('ZLib', 'LZ4');
    expect(await faultIn(lz4, 'a.vtu')).toMatch('Save it with ZLib');
  });

  test.each(ELEMENT_TYPES.filter((type) => !type.endsWith('r')))(
    'reads back what is written of %s',
    async (type) => {
      const mesh = block(type);
      mesh.nodeIds = mesh.nodeIds.map((id) => 1000 - id);
      const back = await meshFrom(Buffer.concat(vtuPieces(mesh, {}, {})), 'a.vtu');
      expect(back.mesh).toEqual(mesh);
    },
  );

  test.skipIf(!hasMeshio)('passes to meshio and back', async () => {
    const at = join.bind(null, temporaryFolder());
    const types = ['tet10', 'wedge6', 'hex20', 'hex8'];
    const mesh = blockMesh(
      [4, 1, 1],
      (i) => types[i],
      (u, v, w) => [u, v, w],
    );
    const U = [1, 2, 3].map((k) => Float64Array.from(mesh.nodeIds, (id) => (k * id) / 7));
    const colour = mesh.elementIds.map((id) => id % 2);
    writeFileSync(at('a.vtu'), Buffer.concat(vtuPieces(mesh, { U, 'T <K>': [U[0]] }, { colour })));
    const copies = {
      [at('zlib.vtu')]: {},
      [at('plain.vtu')]: { compression: null },
      [at('text.vtu')]: { binary: false },
    };
    const { points, cells, pointData, cellData } = readByMeshio(at('a.vtu'), copies);
    expect(points).toEqual([...mesh.coordinates]);
    expect(cells.map(([type]) => type)).toEqual(['tetra10', 'wedge', 'hexahedron20', 'hexahedron']);
    expect(cells.flatMap(([, nodes]) => nodes)).toEqual([...mesh.elementNodes]);
    expect([pointData.U[4], pointData['T <K>'], pointData.node]).toEqual([
      U.map((u) => u[4]),
      [...U[0]],
      [...mesh.nodeIds],
    ]);
    expect(cellData).toEqual({ colour: [...colour], element: [...mesh.elementIds] });
    for (const path of Object.keys(copies))
      expect({ ...(await meshFrom(readFileSync(path), 'a.vtu')).mesh, sets: [] }).toEqual(mesh);
  });
});
