import { InputError } from '../../errors.ts';
import { cellSides, type Grid } from '../../raster/grid.ts';
import { counted, formatNumber } from '../../wording.ts';
import { MAX_RADIUS, type Parameters } from './parameters.ts';
import { lagInCells } from './pattern.ts';

/** The ground length of a lag at mid-grid, in metres. */
export function lagMetres(grid: Grid): number {
  return Math.max(...cellSides(grid));
}

/** The radii as numbers of lags, in the order given. */
export function radiiInLags(grid: Grid, { radii, radiusUnit }: Parameters): number[] {
  return radiusUnit === 'cells'
    ? radii
    : radii.map((radius) => Math.round(radius / lagMetres(grid)));
}

export function radiusLabel(grid: Grid, lags: number): string {
  const metres = grid.unit === 'cells' ? '' : ` (${formatNumber(lags * lagMetres(grid))} m)`;
  return `${counted(lags, 'cell')}${metres}`;
}

/** The largest radius at which some cell has all its samples on the grid. */
export function largestFullRadius(grid: Grid): number {
  let largest = 0;
  for (let row = 0; row < grid.rows; row++) {
    const [across, down] = lagInCells(grid, row).map(Math.abs);
    const fits = (cells: number, perLag: number) => Math.ceil((cells + 0.5 - 1e-9) / perLag) - 1;
    const sideways = fits(Math.floor((grid.columns - 1) / 2), across);
    largest = Math.max(largest, Math.min(sideways, fits(Math.min(row, grid.rows - 1 - row), down)));
  }
  return largest;
}

export function checkRadii(grid: Grid, parameters: Parameters): void {
  const refuse = (reason: string) => new InputError(`Radii: ${reason}.`);
  if (parameters.radiusUnit === 'metres' && grid.unit === 'cells') {
    throw refuse(
      'the grid has no cell size, so metres mean nothing on it. Give a cell size, or radii in cells',
    );
  }
  const radii = radiiInLags(grid, parameters);
  const fraction = radii.find((radius) => !Number.isInteger(radius));
  if (fraction !== undefined) throw refuse(`${fraction} is not a whole number of cells`);
  if (radii.includes(0)) {
    const metres = parameters.radii[radii.indexOf(0)];
    throw refuse(`${metres} m is less than half a cell of ${formatNumber(lagMetres(grid))} m`);
  }

  const widest = Math.max(...radii);
  const whole = parameters.minValid === 1;
  const largest = whole ? largestFullRadius(grid) : Math.max(grid.columns, grid.rows) - 1;
  if (widest > largest) {
    throw refuse(
      `a radius of ${radiusLabel(grid, widest)} is too large for a grid of ${grid.columns} × ${grid.rows} cells. ` +
        `The largest that fits is ${radiusLabel(grid, largest)}` +
        (whole ? ', unless the minimum valid share is lowered' : ''),
    );
  }
  if (widest > MAX_RADIUS) {
    throw refuse(
      `the limit is ${counted(MAX_RADIUS, 'cell')}. For larger scales, resample the grid`,
    );
  }
}
