import type { FieldName } from '#engine/models/weather-model.ts';
import { locator, type WeatherGrid } from '#engine/weather/grid.ts';
import type { Lens } from './lens.ts';
import { sampler, type Moment } from './moment.ts';

const FINEST_STEP = 3;

/**
 * Evenly spaced points of the screen, each with its place in the weather's grid. Whatever is drawn
 * from them costs the same, and is written once, for a grid of any size and projection.
 */
export class Lattice {
  readonly lens: Lens;
  /** In pixels. Point (0, 0) is half a step from the top left corner. */
  readonly step: number;
  readonly columns: number;
  readonly rows: number;
  readonly longitudes: number[];
  readonly latitudes: number[];
  readonly #nodes: Float32Array;

  constructor(lens: Lens, grid: WeatherGrid, mostPoints: number) {
    const step = Math.max(
      FINEST_STEP,
      Math.ceil(Math.sqrt((lens.width * lens.height) / mostPoints)),
    );
    const along = (pixels: number, axis: number) =>
      Array.from({ length: Math.ceil(pixels / step) + 1 }, (_, index) => {
        const pixel = (index + 0.5) * step;
        return lens.toPlace(pixel, pixel)[axis];
      });
    this.lens = lens;
    this.step = step;
    this.longitudes = along(lens.width, 0);
    this.latitudes = along(lens.height, 1);
    this.columns = this.longitudes.length;
    this.rows = this.latitudes.length;
    this.#nodes = new Float32Array(2 * this.columns * this.rows);
    const locate = locator(grid);
    let at = 0;
    for (const latitude of this.latitudes)
      for (const longitude of this.longitudes)
        [this.#nodes[at++], this.#nodes[at++]] = locate(longitude, latitude);
  }

  /** Row by row from the top. There is nothing for a field that the moment lacks. */
  sample(moment: Moment, field: FieldName): Float32Array | undefined {
    if (!moment.frames[field]) return undefined;
    const [valueAt, nodes] = [sampler(moment, field), this.#nodes];
    const values = new Float32Array(nodes.length / 2);
    for (let i = 0; i < values.length; i++) values[i] = valueAt(nodes[2 * i], nodes[2 * i + 1]);
    return values;
  }
}
