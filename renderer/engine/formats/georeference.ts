import { InputError } from '../errors.ts';
import { checkLatitudes, referenceIn, referenceOf, type Reference } from '../raster/crs.ts';
import type { Grid } from '../raster/grid.ts';
import type { ReadOptions } from '../models/origin.ts';
import { readPrj } from './prj.ts';
import { sidecarText } from './sidecars.ts';
import type { NamedBytes, TerrainFile } from './terrain-file.ts';

type Placement = NonNullable<TerrainFile['placement']>;

/** Places a grid on the ground: by the user's word, else the file's, its sidecars', or a guess. */
export async function georeference(
  terrain: TerrainFile,
  options: ReadOptions,
  sidecars: NamedBytes[],
): Promise<{ grid: Grid; notes: string[] }> {
  const { columns, rows } = terrain;
  const worldFile = sidecarText(sidecars, 'world');
  const placed = terrain.placement ?? (worldFile ? readWorldFile(worldFile) : undefined);
  const placement = options.cellSize ? resized(placed, options.cellSize, rows) : placed;
  if (!placement) {
    const grid: Grid = {
      columns,
      rows,
      corner: [0, rows],
      step: [1, -1],
      unit: 'cells',
      metresPerUnit: [1, 1],
      crs: null,
    };
    return {
      grid,
      notes: ['The file gives no position: cells are taken as square, north at the top.'],
    };
  }

  const { corner, step } = placement;
  const frame = { columns, rows, corner, step };
  if (![...corner, ...step].every(Number.isFinite) || step.includes(0)) {
    throw new InputError(`its cell size (${step.join(' by ')}) or position is not usable`);
  }
  const centre: [number, number] = [
    corner[0] + (columns * step[0]) / 2,
    corner[1] + (rows * step[1]) / 2,
  ];
  const prj = readPrj(sidecarText(sidecars, 'prj'));
  const declared =
    (await referenceOf(terrain.geoKeys ?? {}, centre)) ??
    (await referenceOf(prj.geoKeys ?? {}, centre));
  const stated = options.gridUnits ?? prj.unit ?? terrain.unit;
  const unit = stated ?? (looksLikeDegrees(frame) ? 'degrees' : 'metres');
  const reference =
    declared && (!options.gridUnits || declared.unit === unit) ? declared : referenceIn(unit);
  if (reference.unit === 'degrees') checkLatitudes(frame);
  const guessed = !declared && !stated;
  return {
    grid: { ...frame, ...reference },
    notes: guessed
      ? [`The file names no coordinate system: its coordinates are taken as ${unit}.`]
      : [],
  };
}

/** Six numbers: x step, two of rotation, y step, then the centre of the first cell. */
function readWorldFile(text: string): Placement {
  const terms = text.trim().replaceAll(',', '.').split(/\s+/).map(Number);
  if (terms.length !== 6) throw new InputError('its world file does not hold six numbers');
  const [dx, skewY, skewX, dy, x, y] = terms;
  refuseRotation(skewX, skewY);
  return { corner: [x - dx / 2, y - dy / 2], step: [dx, dy] };
}

export function refuseRotation(skewX: number, skewY: number): void {
  if (skewX === 0 && skewY === 0) return;
  throw new InputError('the grid is rotated. Turn it north-up first: gdalwarp IN.tif OUT.tif');
}

function resized(placement: Placement | undefined, size: number, rows: number): Placement {
  if (!placement) return { corner: [0, rows * size], step: [size, -size] };
  const [dx, dy] = placement.step;
  return { corner: placement.corner, step: [Math.sign(dx) * size, Math.sign(dy) * size] };
}

/** Fine cells within the range of longitude and latitude, or coarse ones that cover the globe. */
function looksLikeDegrees({ columns, rows, corner, step }: Omit<Grid, keyof Reference>): boolean {
  const xs = [corner[0] + step[0] / 2, corner[0] + (columns - 0.5) * step[0]];
  const ys = [corner[1] + step[1] / 2, corner[1] + (rows - 0.5) * step[1]];
  const side = Math.max(Math.abs(step[0]), Math.abs(step[1]));
  const inRange =
    xs.every((x) => x >= -180.001 && x <= 360.001) && ys.every((y) => Math.abs(y) <= 90 + 1e-6);
  // Laboratory and model surfaces have fine cells too, but they start at the origin.
  const atOrigin = [xs, ys].every((ends) => ends.some((end) => Math.abs(end) <= side));
  const global =
    Math.abs(columns * step[0]) >= 359 && Math.abs(rows * step[1]) >= 120 && Math.min(...ys) < 0;
  return inRange && (global || (side < 0.2 && !atOrigin));
}
