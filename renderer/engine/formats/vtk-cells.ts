import type { CellType } from './mesh-draft.ts';

/** VTK's number for each cell. Its nodes are in the order of Abaqus, but for a wedge's. */
export const VTK_CELLS: Partial<Record<CellType, number>> = {
  point: 1,
  line2: 3,
  line3: 21,
  tri3: 5,
  tri6: 22,
  quad4: 9,
  quad8: 23,
  tet4: 10,
  tet10: 24,
  wedge6: 13,
  wedge15: 26,
  hex8: 12,
  hex20: 25,
};

/** By VTK's manual a wedge's first triangle faces outward, and in Abaqus it faces inward. This order is its own inverse. */
export const MIRRORED_WEDGE = [0, 2, 1, 3, 5, 4, 8, 7, 6, 11, 10, 9, 12, 14, 13];
