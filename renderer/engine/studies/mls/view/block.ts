import { range } from 'd3-array';
import { inLanes } from '../../../pool.ts';
import { sampledSize, strideFor, wholeOf } from '../../../raster/patch.ts';
import type { RasterOutput } from '../../outputs.ts';
import { centreAlong, type Lattice } from '../lattice.ts';
import type { Reader } from './dots.ts';

/** A field on a grid, with x fastest and each axis rising. A surface has one layer. */
export interface Block extends Lattice {
  values: Float32Array;
  /** Each cell shown stands for this many of the run's along x and y, and along z. */
  strides: [number, number];
}

/** The cells with this index along an axis. */
export interface Cut {
  axis: number;
  index: number;
}

const MOST = { across: 2048, layers: 512, values: 2 ** 24 };

export const centreOf = (lattice: Lattice, { axis, index }: Cut) =>
  centreAlong(lattice, axis, index);

/** The two axes that lie in a cut. */
export const axesIn = ({ axis }: Cut) => [0, 1, 2].filter((other) => other !== axis);

/** One of the `fields` of a run's surface or slices. */
export async function readBlock(
  read: Reader,
  { name, array, grid, bands }: RasterOutput & { array: number },
  field: number,
  fields: number,
): Promise<Block> {
  const all = bands.length / fields;
  const upward = Math.ceil(all / MOST.layers);
  const layers = range(0, all, upward);
  const stride = Math.max(
    strideFor(grid, MOST.across),
    Math.ceil(Math.sqrt((grid.rows * grid.columns * layers.length) / MOST.values)),
  );
  const frame = { window: wholeOf(grid), stride };
  const { rows, columns } = sampledSize(frame);
  const values = new Float32Array(rows * columns * layers.length);
  await inLanes([...layers.entries()], 4, async ([index, layer]) => {
    const patch = await read(array, field * all + layer, frame);
    for (let row = 0; row < rows; row++) {
      const line = patch.values.subarray(row * columns, (row + 1) * columns);
      values.set(line, ((index + 1) * rows - 1 - row) * columns);
    }
  });

  // A slice's band ends with its height.
  const heightOf = (layer: number) =>
    name === 'slices' ? Number(bands[layer].split(' ').at(-1)) : 0;
  const [side, rise] = [grid.step[0], (heightOf(all - 1) - heightOf(0)) / (all - 1)];
  const sides = [stride * side, stride * side, upward * rise || side];
  const firsts = [
    grid.corner[0] + side / 2,
    grid.corner[1] - side / 2 - (rows - 1) * sides[1],
    heightOf(0),
  ];
  return {
    counts: [columns, rows, layers.length],
    lows: firsts.map((first, axis) => first - sides[axis] / 2),
    sides,
    values,
    strides: [stride, upward],
  };
}

/** Row by row, along the first of its axes. */
export function valuesIn({ counts, values }: Block, cut: Cut): Float32Array {
  const steps = [1, counts[0], counts[0] * counts[1]];
  const [across, up] = axesIn(cut);
  const slice = new Float32Array(counts[across] * counts[up]);
  for (let row = 0, i = 0; row < counts[up]; row++) {
    const start = cut.index * steps[cut.axis] + row * steps[up];
    for (let column = 0; column < counts[across]; column++)
      slice[i++] = values[start + column * steps[across]];
  }
  return slice;
}

/** That of the cell that holds a place, and NaN outside. A place with no z is in the first layer. */
export function valueIn({ counts, lows, sides, values }: Block, place: number[]): number {
  let at = 0;
  for (let axis = place.length - 1; axis >= 0; axis--) {
    const index = Math.floor((place[axis] - lows[axis]) / sides[axis]);
    if (!(index >= 0 && index < counts[axis])) return NaN;
    at = at * counts[axis] + index;
  }
  return values[at];
}
