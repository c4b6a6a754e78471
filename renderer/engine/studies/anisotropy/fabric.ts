import {
  overlap,
  sampledSize,
  tilesOf,
  valueAt,
  type Patch,
  type Window,
} from '../../raster/patch.ts';
import { AXES, DEGREES_PER_AXIS } from './pattern.ts';
import { strengthOf } from './scales.ts';
import { axialMean } from './tally.ts';

/** A direction to draw at a place. `length` runs from 0 to 1. */
export interface Tick {
  row: number;
  column: number;
  azimuth: number;
  length: number;
}

const TICK_SAMPLES = 6;
const ROSE_SAMPLES = 100_000;

/** A tick for each block of cells: their mean azimuth by strength, longer where strong ones agree. */
export function ticksOf(
  ratio: Patch,
  azimuth: Patch,
  window: Window,
  block: Pick<Window, 'rows' | 'columns'>,
): Tick[] {
  // Blocks keep their places on the grid as the view moves.
  const row = window.row - (window.row % block.rows);
  const column = window.column - (window.column % block.columns);
  const aligned = {
    row,
    column,
    rows: window.row + window.rows - row,
    columns: window.column + window.columns - column,
  };
  return tilesOf(aligned, block).flatMap((tile) => {
    const centre = {
      row: tile.row + (tile.rows - 1) / 2,
      column: tile.column + (tile.columns - 1) / 2,
    };
    if (Number.isNaN(valueAt(azimuth, centre.row, centre.column))) return [];
    const weights = new Float64Array(AXES);
    let samples = 0;
    eachSample(azimuth, tile, Math.ceil(tile.rows / TICK_SAMPLES), (angle, row, column) => {
      // A cell with an azimuth and no ratio is perfectly level along its strike.
      weights[angle / DEGREES_PER_AXIS] += strengthOf(valueAt(ratio, row, column) || Infinity);
      samples++;
    });
    const mean = axialMean(weights);
    const strength = weights.reduce((sum, weight) => sum + weight) / samples;
    return mean ? [{ ...centre, azimuth: mean.azimuth, length: strength * mean.alignment }] : [];
  });
}

/** How many sampled cells strike along each axis, of those in `window` that are `inView`. */
export function roseOf(
  azimuth: Patch,
  window: Window,
  inView: (row: number, column: number) => boolean,
): number[] {
  const { rows, columns } = sampledSize({ window, stride: azimuth.stride });
  const step = azimuth.stride * Math.max(1, Math.ceil(Math.sqrt((rows * columns) / ROSE_SAMPLES)));
  const counts = new Array<number>(AXES).fill(0);
  eachSample(azimuth, overlap(window, azimuth.window), step, (angle, row, column) => {
    if (inView(row, column)) counts[angle / DEGREES_PER_AXIS]++;
  });
  return counts;
}

function eachSample(
  patch: Patch,
  window: Window,
  step: number,
  visit: (value: number, row: number, column: number) => void,
): void {
  for (let row = window.row; row < window.row + window.rows; row += step) {
    for (let column = window.column; column < window.column + window.columns; column += step) {
      const value = valueAt(patch, row, column);
      if (!Number.isNaN(value)) visit(value, row, column);
    }
  }
}
