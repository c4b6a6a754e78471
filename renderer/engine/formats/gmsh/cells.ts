import { InputError } from '../../errors.ts';
import { CELL_SHAPES, CELL_TYPES, type CellType } from '../mesh-draft.ts';

export interface GmshCell {
  /** Its place in `CELL_TYPES`. */
  type: number;
  dimension: number;
  /** For each node of its shape, the place at which Gmsh lists it. */
  order: number[];
}

const CELLS: Record<number, [CellType, number[]?]> = {
  15: ['point'],
  1: ['line2'],
  8: ['line3'],
  2: ['tri3'],
  9: ['tri6'],
  3: ['quad4'],
  16: ['quad8'],
  4: ['tet4'],
  11: ['tet10', [0, 1, 2, 3, 4, 5, 6, 7, 9, 8]],
  6: ['wedge6'],
  18: ['wedge15', [0, 1, 2, 3, 4, 5, 6, 9, 7, 12, 14, 13, 8, 10, 11]],
  5: ['hex8'],
  17: ['hex20', [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 9, 16, 18, 19, 17, 10, 12, 14, 15]],
};

const INCOMPLETE = 'Mesh again with Mesh.SecondOrderIncomplete = 1';
const PYRAMIDS =
  'pyramids are not supported. Mesh again with Mesh.RecombineAll = 0, and no Recombine';
const REFUSED: Partial<Record<number, string>> = {
  10: `9-node quadrilaterals are not supported. ${INCOMPLETE}`,
  12: `27-node bricks are not supported. ${INCOMPLETE}`,
  13: `18-node wedges are not supported. ${INCOMPLETE}`,
  7: PYRAMIDS,
  14: PYRAMIDS,
  19: PYRAMIDS,
};

const cells = new Map(
  Object.entries(CELLS).map(([number, [name, order]]): [number, GmshCell] => {
    const type = CELL_TYPES.indexOf(name);
    const { dimension, size } = CELL_SHAPES[type];
    return [Number(number), { type, dimension, order: order ?? [...Array(size).keys()] }];
  }),
);

export function gmshCell(number: number): GmshCell {
  const cell = cells.get(number);
  if (cell) return cell;
  throw new InputError(
    REFUSED[number] ??
      `elements of Gmsh's type ${number} are not supported. Mesh again with Mesh.ElementOrder = 1 or 2`,
  );
}
