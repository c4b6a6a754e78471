import { inFile, InputError } from '../../errors.ts';
import { formatBounds } from '../../geography/sphere.ts';
import { boundsOf, type WeatherGrid } from '../../weather/grid.ts';
import { namesOf } from './choice.ts';
import { evenGridOf, fillMissing, isEven, regridder, type Regrid } from './regrid.ts';
import type { FiledVariable, StoredGrid } from './variable.ts';

/** The flight wind's grid, and the ways on to it from those of all the variables. */
export class SharedGrid {
  readonly grid: WeatherGrid;
  readonly #keys = new Map<StoredGrid, string>();
  readonly #regrids = new Map<string, Regrid>();

  /** It takes the grid of most of the wind, or the whole of which the wind's files are tiles. */
  constructor(wind: FiledVariable[], notes: string[]) {
    const steps = (group: FiledVariable[]) => group.reduce((sum, own) => sum + own.times.length, 0);
    const groups = this.#byGrid(wind).sort((a, b) => steps(b) - steps(a));
    const grids = groups.map(([variable]) => gridOf(variable));
    this.grid = grids[0];
    const main = groups[0][0];
    if (!isEven(main.grid))
      notes.push(`The grid of ${main.name} is uneven, and is interpolated on to an even one.`);

    const times = new Set(groups[0].flatMap((own) => own.times));
    const isTile = (group: FiledVariable[], own: number) =>
      !grids[own].lambert &&
      group.some((variable) => variable.times.some((time) => times.has(time)));
    if (groups.length === 1 || !groups.every(isTile)) return;
    const [x, y] = (['x', 'y'] as const).map((axis) => groups.flatMap(([{ grid }]) => grid[axis]));
    const whole = { x, y, lambert: null };
    if (isEven(whole)) this.grid = evenGridOf(whole);
  }

  regrid({ grid }: FiledVariable): Regrid {
    const key = this.#keyOf(grid);
    const regrid = this.#regrids.get(key) ?? regridder(grid, this.grid);
    this.#regrids.set(key, regrid);
    return regrid;
  }

  /** Refuses a part of a field that lies elsewhere, and notes a field that had to be moved. */
  admit(field: FiledVariable[], notes: string[]): void {
    const reached = new Float32Array(this.grid.columns * this.grid.rows).fill(NaN);
    const groups = this.#byGrid(field);
    for (const [variable] of groups) {
      const [own, { x, y }] = [gridOf(variable), variable.grid];
      const reach = this.regrid(variable)(new Float32Array(x.length * y.length));
      if (!reach.includes(0)) {
        throw new InputError(
          `${variable.file}: ${variable.name} covers ${formatBounds(boundsOf(own))}, and the flight ` +
            `wind ${formatBounds(boundsOf(this.grid))}. Give files of the same area.`,
        );
      }
      fillMissing(reached, reach);
      const isAlike = own.step.every(
        (step, axis) => Math.abs(step / this.grid.step[axis] - 1) < 1e-3,
      );
      if (!isAlike) notes.push(`${variable.name} is interpolated on to the flight wind's grid.`);
    }
    if (reached.includes(NaN))
      notes.push(
        `${namesOf(field)} covers only part of the area, and birds leave the data beyond it.`,
      );
  }

  #byGrid(variables: FiledVariable[]): FiledVariable[][] {
    return [...Map.groupBy(variables, ({ grid }) => this.#keyOf(grid)).values()];
  }

  #keyOf(grid: StoredGrid): string {
    const key = this.#keys.get(grid) ?? JSON.stringify(grid);
    this.#keys.set(grid, key);
    return key;
  }
}

function gridOf({ grid, file }: FiledVariable): WeatherGrid {
  try {
    return evenGridOf(grid);
  } catch (error) {
    throw inFile(file, error);
  }
}
