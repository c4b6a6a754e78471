import type { Idealisation } from '../../mesh/analysis.ts';
import type { ElementType } from '../../mesh/mesh.ts';
import { CELL_TYPES, type CellType } from '../mesh-draft.ts';

export interface NamedElement {
  type: CellType;
  /** Only for a solid, plane or axisymmetric element. */
  idealisation?: Idealisation;
  /** The nearest name that is solved, where this one is not. */
  instead?: string;
}

const PREFIXES: Record<Idealisation, string[]> = {
  solid: ['C3D', 'DC3D'],
  'plane-stress': ['CPS', 'DC2D'],
  'plane-strain': ['CPE'],
  axisymmetric: ['CAX', 'DCAX'],
};
type BySize = Partial<Record<string, CellType>>;
const SOLIDS: BySize = {
  4: 'tet4',
  10: 'tet10',
  6: 'wedge6',
  15: 'wedge15',
  8: 'hex8',
  20: 'hex20',
};
const SHEETS: BySize = { 3: 'tri3', 6: 'tri6', 4: 'quad4', 8: 'quad8' };

/** Nothing where not even the shape is known. */
export function elementNamed(name: string): NamedElement | undefined {
  const line = /^(?:T[23]D([23])|B[23]([12]))[A-Z]*$/.exec(name);
  if (line) return { type: line[1] === '2' || line[2] === '1' ? 'line2' : 'line3' };
  const [, prefix, size, suffix] = /^([A-Z]+(?:[23]D)?)(\d+)([A-Z]\w*|)$/.exec(name) ?? [];
  const idealisation = (Object.keys(PREFIXES) as Idealisation[]).find((key) =>
    PREFIXES[key].includes(prefix),
  );
  const type = (idealisation === 'solid' ? SOLIDS : SHEETS)[size];
  if (!type) return undefined;
  if (!idealisation) return /^(D?S|M3D|R3D|SFM3D)$/.test(prefix) ? { type } : undefined;
  if (suffix === '') return { type, idealisation };
  const reduced = suffix === 'R' && CELL_TYPES.find((other) => other === `${type}r`);
  return reduced ? { type: reduced, idealisation } : { type, idealisation, instead: prefix + size };
}

export function nameOfElement(type: ElementType, idealisation: Idealisation): string {
  return PREFIXES[idealisation][0] + type.replace(/^[a-z]+/, '').toUpperCase();
}
