import { batchIn } from '../../linalg/tridiagonal.ts';
import { heightUnit, type Grid } from '../../raster/grid.ts';
import { common } from '../../spans.ts';
import type { Fill, Workspace } from '../../workspace.ts';
import type { Ground } from './adi.ts';
import { volumesIn } from './cells.ts';
import type { Parameters } from './parameters.ts';
import type { Schedule } from './schedule.ts';
import type { Inputs } from './study.ts';

/** Up to here, narrow precision gets a step's change right to a few parts in a million. */
const NARROW_STIFFNESS = 64;
/** A held cell is marked by the sign of its diffusivity, so that may not be zero. */
const LEAST_HELD = 1e-18;

/** Puts a landscape and its conditions on a device. Diffusivities go as shares of the largest. */
export async function groundIn(
  space: Workspace,
  inputs: Inputs,
  parameters: Parameters,
  schedule: Schedule,
): Promise<Ground> {
  const { grid, heights } = inputs.dem;
  const { columns, rows } = grid;
  const cells = columns * rows;
  const precision = schedule.stiffness > NARROW_STIFFNESS ? 'wide' : 'narrow';
  // The heights are wide, and have two more rows a page.
  const room = space.capacity('wide') - 2 * columns;
  const { lower, diagonal, upper, unknowns } = batchIn(
    space,
    precision,
    { systems: columns, length: rows, strided: true },
    cells > space.capacity('wide') ? room : cells,
  );
  const { pages } = unknowns;
  const withHalo = pages.map(({ start, length }) =>
    common({ start: start - columns, length: length + 2 * columns }, { start: 0, length: cells }),
  );
  const painted = inputs.upliftMap?.heights;
  const ground = {
    columns,
    rows,
    lower,
    diagonal,
    upper,
    unknowns,
    reaches: space.array('cell sizes', 'narrow', 3 * rows),
    diffusivity: space.array('diffusivity', 'narrow', cells, withHalo),
    heights: space.array('heights', 'wide', cells, withHalo),
    uplift: painted
      ? space.array('uplift', 'narrow', cells, pages)
      : space.array('uplift', 'narrow', 0),
    upliftRate: (painted ? 1 : parameters.uplift) / heightUnit(grid).metres,
  };
  await space.write(ground.reaches, reachesOf(grid, schedule.diffusivity));
  await space.write(ground.diffusivity, diffusivities(inputs, parameters, schedule.diffusivity));
  await space.write(ground.heights, filledIn(heights, 0));
  if (painted) await space.write(ground.uplift, filledIn(painted, parameters.uplift));
  return ground;
}

function filledIn(values: ArrayLike<number>, otherwise: number): Fill {
  return (into, start) => {
    for (let i = 0; i < into.length; i++)
      into[i] = Number.isNaN(values[start + i]) ? otherwise : values[start + i];
  };
}

/** Finite volumes: a face's length over the distance across it, over the cell's area. */
function reachesOf(grid: Grid, diffusivity: number): number[] {
  return Array.from({ length: grid.rows }, (_, row) => {
    const { width, height, faces } = volumesIn(grid, row);
    const conductances = [height / width, ...faces.map(([length, distance]) => length / distance)];
    return conductances.map((conductance) => (diffusivity * conductance) / (width * height));
  }).flat();
}

function diffusivities(
  { dem, diffusivityMap }: Inputs,
  parameters: Parameters,
  unit: number,
): Fill {
  const { heights } = dem;
  const { columns } = dem.grid;
  const { edges, diffusivity: constant } = parameters;
  const painted = diffusivityMap?.heights;
  const isHeld = (cell: number) => {
    const column = cell % columns;
    if (
      column === 0 ||
      column === columns - 1 ||
      cell < columns ||
      cell + columns >= heights.length
    )
      return true;
    const around =
      heights[cell - 1] + heights[cell + 1] + heights[cell - columns] + heights[cell + columns];
    return edges === 'outline' && Number.isNaN(around);
  };
  return (into, start) => {
    for (let i = 0, cell = start; i < into.length; i++, cell++) {
      const share = (painted && !Number.isNaN(painted[cell]) ? painted[cell] : constant) / unit;
      if (Number.isNaN(heights[cell])) into[i] = 0;
      else into[i] = edges !== 'closed' && isHeld(cell) ? -Math.max(share, LEAST_HELD) : share;
    }
  };
}
