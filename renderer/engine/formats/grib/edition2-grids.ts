import {
  earthOf,
  GRID_RELATIVE,
  IAU_1965,
  layoutOf,
  OLD_SPHERE,
  type Earth,
  type Layout,
} from './grids.ts';
import { damaged, type Octets } from './octets.ts';
import type { Obstacle } from './refusals.ts';

const [REGULAR, LAMBERT, GAUSSIAN] = [0, 30, 40];
const OTHERS: Partial<Record<number, string>> = {
  1: 'rotated',
  10: 'Mercator',
  20: 'polar stereographic',
  41: 'rotated',
  101: 'unstructured',
  32768: 'rotated',
  32769: 'rotated',
};

/** By code table 3.2. The rest give their own size. */
const EARTHS: Partial<Record<number, Earth>> = {
  0: OLD_SPHERE,
  2: IAU_1965,
  4: earthOf(6_378_137, 6_356_752.314),
  5: earthOf(6_378_137, 6_356_752.314),
  6: earthOf(6_371_229),
  8: earthOf(6_371_200),
  9: earthOf(6_377_563.396, 6_356_256.909),
};

export function edition2Grid(grid: Octets): Layout | Obstacle {
  if (grid.unsigned(6) !== 0) return { obstacle: 'catalogue', name: 'grid' };
  const template = grid.unsigned(13, 2);
  if (template >= 50 && template <= 53) return { obstacle: 'spectral', name: 'spectral' };
  if (![REGULAR, LAMBERT, GAUSSIAN].includes(template))
    return { obstacle: 'grid', name: OTHERS[template] ?? `template 3.${template}` };
  if (grid.isMissing(31, 4))
    return { obstacle: template === GAUSSIAN ? 'reduced' : 'grid', name: 'reduced' };
  const size = { columns: grid.unsigned(31, 4), rows: grid.unsigned(35, 4) };
  const scanning = grid.unsigned(template === LAMBERT ? 65 : 72);
  // The last flag lets staggered rows be shorter.
  if (size.columns * size.rows !== grid.unsigned(7, 4) && !(scanning & 1))
    throw damaged('a grid has the wrong number of points');

  if (template === LAMBERT) {
    const angle = (octet: number) => grid.signed(octet, 4) / 1e6;
    return layoutOf({
      ...size,
      scanning,
      kind: 'lambert',
      first: [angle(43), angle(39)],
      step: [grid.unsigned(56, 4) / 1000, grid.unsigned(60, 4) / 1000],
      lambert: {
        meridian: angle(52),
        origin: angle(48),
        parallels: [angle(66), angle(70)],
        ...earthIn(grid),
      },
      gridRelative: (grid.unsigned(47) & GRID_RELATIVE) > 0,
    });
  }
  // Angles are in millionths of a degree, unless they are in parts of some basic angle.
  const given = (octet: number) => (grid.isMissing(octet, 4) ? 0 : grid.unsigned(octet, 4));
  const [basic, parts] = given(39) && given(43) ? [given(39), given(43)] : [1, 1e6];
  const placeAt = (octet: number): [number, number] => [
    (grid.signed(octet + 4, 4) * basic) / parts,
    (grid.signed(octet, 4) * basic) / parts,
  ];
  const common = { ...size, scanning, first: placeAt(47), last: placeAt(56) };
  return template === REGULAR
    ? layoutOf({ ...common, kind: 'regular' })
    : layoutOf({ ...common, kind: 'gaussian', circles: grid.unsigned(68, 4) });
}

function earthIn(grid: Octets): Earth {
  const shape = grid.unsigned(15);
  if (shape === 1) return earthOf(grid.scaled(16));
  const unit = shape === 3 ? 1000 : 1;
  return EARTHS[shape] ?? earthOf(unit * grid.scaled(21), unit * grid.scaled(26));
}
