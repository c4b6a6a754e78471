import { InputError } from '../../errors.ts';
import { cross, dot, minus, vectorAt } from '../../mesh/vectors.ts';
import { checkMeshSize } from '../../models/mesh-model.ts';
import { integerList } from '../growing-list.ts';
import { IdIndex } from '../id-index.ts';
import { bareMeshFile, CELL_SHAPES, CELL_TYPES, MeshDraft, type MeshFile } from '../mesh-draft.ts';
import { MIRRORED_WEDGE, VTK_CELLS } from '../vtk-cells.ts';
import { valuesOf } from './data-arrays.ts';
import { childrenOf, damaged, outlineOf, type Tag } from './outline.ts';

/** An array with more values than this numbers its cells, and does not group them. */
const MAX_GROUPS = 256;

interface VtkCell {
  type: number;
  order?: number[];
}
const CELLS = new Map<number | undefined, VtkCell>([
  ...CELL_TYPES.map((name, type) => [VTK_CELLS[name], { type }] as const),
  // A pixel and a voxel list their corners row by row.
  [8, { type: CELL_TYPES.indexOf('quad4'), order: [0, 1, 3, 2] }],
  [11, { type: CELL_TYPES.indexOf('hex8'), order: [0, 1, 3, 2, 4, 5, 7, 6] }],
]);
const REFUSED: Partial<Record<number, string>> = {
  7: 'polygons',
  14: 'pyramids',
  27: 'pyramids',
  28: '9-node quadrilaterals',
  29: '27-node bricks',
  32: '18-node wedges',
  42: 'polyhedra',
};

export function readVtu(bytes: Uint8Array): MeshFile {
  const file = childrenOf(outlineOf(bytes), 'VTKFile').at(0);
  const pieces = childrenOf(childrenOf(file, 'UnstructuredGrid').at(0), 'Piece');
  if (!file || pieces.length === 0) throw new InputError('this is not a VTK unstructured grid');
  if (pieces.length > 1) {
    throw new InputError(
      `its ${pieces.length} pieces share no nodes. Merge them, as ParaView's Clean to Grid does`,
    );
  }
  const [piece] = pieces;
  const [points, cells] = ['NumberOfPoints', 'NumberOfCells'].map((key) =>
    Number(piece.attributes[key]),
  );
  checkMeshSize(points, cells);
  if (cells === 0) throw new InputError('it has no cells');
  const arraysIn = (part: string) => childrenOf(childrenOf(piece, part).at(0), 'DataArray');
  const read = (part: string, name: string | undefined, count: number) => {
    const array = arraysIn(part).find(({ attributes }) => !name || attributes.Name === name);
    if (!array) throw new InputError(`it has no array of ${name ?? 'points'}`);
    return valuesOf(file, array, count);
  };
  const integersIn = (part: string, count: number) =>
    new Map(
      arraysIn(part)
        .filter(isOfIntegers)
        .map((array) => [array.attributes.Name ?? '', () => valuesOf(file, array, count)]),
    );

  const draft = new MeshDraft();
  for (const value of read('Points', undefined, 3 * points)) {
    if (!Number.isFinite(value)) throw new InputError('one of its coordinates is not a number');
    draft.coordinates.push(value);
  }
  const ends = read('Cells', 'offsets', cells);
  addCells(
    draft,
    read('Cells', 'types', cells),
    ends,
    read('Cells', 'connectivity', ends[cells - 1]),
  );
  const cellData = integersIn('CellData', cells);
  addIds(draft.nodeIds, points, integersIn('PointData', points).get('node')?.());
  addIds(draft.cellIds, cells, cellData.get('element')?.());
  cellData.delete('element');
  const groups = [...cellData].flatMap(([name, values]) => groupsIn(name, values()));
  return bareMeshFile('VTU', draft, groups, 'Mesh its volume');
}

function isOfIntegers({ attributes: { type = '', NumberOfComponents = '1' } }: Tag): boolean {
  return type.includes('Int') && Number(NumberOfComponents) === 1;
}

function addCells(draft: MeshDraft, codes: Float64Array, ends: Float64Array, nodes: Float64Array) {
  const points = draft.coordinates.length / 3;
  const isWedge = CELL_TYPES.map((name) => name.startsWith('wedge'));
  let mirrored: boolean | undefined;
  for (let cell = 0, start = 0; cell < codes.length; start = ends[cell++]) {
    const known = CELLS.get(codes[cell]);
    if (!known) {
      const what = REFUSED[codes[cell]] ?? `cells of VTK's type ${codes[cell]}`;
      throw new InputError(
        `${what} are not supported. Use triangles, quadrilaterals, tetrahedra, wedges and bricks, with nodes at the corners and perhaps the middles of the edges`,
      );
    }
    const { size } = CELL_SHAPES[known.type];
    if (ends[cell] - start !== size) throw damaged();
    let { order } = known;
    // Writers differ over the order of a wedge, so the file's first one settles it.
    if (isWedge[known.type] && (mirrored ??= facesOutward(draft, nodes.subarray(start))))
      order = MIRRORED_WEDGE;
    draft.cellTypes.push(known.type);
    for (let k = 0; k < size; k++) {
      const node = nodes[start + (order ? order[k] : k)];
      if (node >>> 0 !== node || node >= points)
        throw new InputError(`point ${node} of cell ${cell} does not exist`);
      draft.cellNodes.push(node);
    }
  }
}

/** Whether the first triangle's normal points away from the fourth node. */
function facesOutward({ coordinates: { values } }: MeshDraft, nodes: Float64Array): boolean {
  const [a, b, c] = [1, 2, 3].map((k) =>
    minus(vectorAt(values, nodes[k]), vectorAt(values, nodes[0])),
  );
  return dot(cross(a, b), c) < 0;
}

/** The file's own ids where they are all different, and otherwise from 1 up. */
function addIds(ids: MeshDraft['nodeIds'], count: number, own: Iterable<number> = []): void {
  const index = new IdIndex(ids);
  for (const id of own) if (id >>> 0 === id && index.placeOf(id) < 0) index.add(id);
  if (ids.length === count) return;
  ids.length = 0;
  for (let id = 1; id <= count; id++) ids.push(id);
}

/** The cells whose `material` is 2 are the set "material-2". */
function groupsIn(name: string, values: Float64Array): [string, Uint32Array][] {
  const groups = new Map<number, ReturnType<typeof integerList>>();
  for (let cell = 0; cell < values.length; cell++) {
    const group = groups.get(values[cell]) ?? integerList();
    if (groups.set(values[cell], group).size > MAX_GROUPS) return [];
    group.push(cell);
  }
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([value, cells]) => [`${name}-${value}`, cells.copy()]);
}
