import { cellSides, heightUnit, type Grid } from '../raster/grid.ts';
import { sampledSize, type Patch, type Values } from '../raster/patch.ts';
import { colourTable, type ColourScale } from './colour-scales.ts';

/** Values to drape on the terrain, on the same samples as its heights. */
export interface Layer {
  values: Values;
  scale: ColourScale;
}

/** From the north-west, 45° up, as (east, north, up). */
const SUN = [-0.5, 0.5, Math.SQRT1_2];
const AMBIENT = 0.38;
const NO_RESULT_GREY = 168;

/** How far to stretch heights, in map metres a height unit, for a view that shows the landforms. */
export function naturalExaggeration(grid: Grid, heights: Patch): number {
  const { columns } = sampledSize(heights);
  const { values, stride } = heights;
  let [rise, count] = [0, 0];
  for (let i = 1; i < values.length; i += 7) {
    const step = Math.abs(values[i] - values[i - 1]);
    if (i % columns === 0 || !(step > 0)) continue;
    rise += step;
    count++;
  }
  const slope = ((rise / count) * heightUnit(grid).metres) / (stride * cellSides(grid)[0]);
  const wanted = 0.25 / slope || 1;
  // Real ground is never flattened. A grid with no cell size has no true scale to keep.
  return Number(
    (grid.unit === 'cells' ? wanted : Math.min(20, Math.max(1, wanted))).toPrecision(2),
  );
}

/** The brightness of each sample: about 1 for level ground, and NaN for nodata. */
export function hillshade(grid: Grid, heights: Patch, exaggeration: number): Float32Array {
  const { rows, columns } = sampledSize(heights);
  const { values, stride } = heights;
  const [perColumn, perRow] = cellSides(grid).map(
    (side, axis) =>
      (Math.sign(grid.step[axis]) * exaggeration * heightUnit(grid).metres) / (side * stride),
  );
  const shade = new Float32Array(values.length);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      const here = values[i];
      const east =
        perColumn *
        gradient(
          column > 0 ? values[i - 1] : NaN,
          here,
          column < columns - 1 ? values[i + 1] : NaN,
        );
      const north =
        perRow *
        gradient(
          row > 0 ? values[i - columns] : NaN,
          here,
          row < rows - 1 ? values[i + columns] : NaN,
        );
      const lit =
        (SUN[2] - east * SUN[0] - north * SUN[1]) / Math.sqrt(1 + east * east + north * north);
      shade[i] = Number.isNaN(here) ? NaN : AMBIENT + 0.8 * Math.max(0, lit);
    }
  }
  return shade;
}

/** A central difference, or a one-sided one beside nodata. */
function gradient(before: number, here: number, after: number): number {
  const central = (after - before) / 2;
  return Number.isNaN(central) ? after - here || here - before || 0 : central;
}

/** RGBA pixels. Ground with no value is grey, and nodata is transparent. */
export function paint(
  shade: Float32Array,
  { values, scale }: Layer,
): Uint8ClampedArray<ArrayBuffer> {
  const table = colourTable(scale);
  const pixels = new Uint8ClampedArray(4 * shade.length);
  for (let i = 0; i < shade.length; i++) {
    if (Number.isNaN(shade[i])) continue;
    const known = !Number.isNaN(values[i]);
    const entry = known
      ? 3 * Math.max(0, Math.min(255, (255 * scale.position(values[i]) + 0.5) | 0))
      : 0;
    pixels[4 * i] = shade[i] * (known ? table[entry] : NO_RESULT_GREY);
    pixels[4 * i + 1] = shade[i] * (known ? table[entry + 1] : NO_RESULT_GREY);
    pixels[4 * i + 2] = shade[i] * (known ? table[entry + 2] : NO_RESULT_GREY);
    pixels[4 * i + 3] = 255;
  }
  return pixels;
}

/** The same with no shading. Where there is no value it is transparent. */
export function paintFlat(layer: Layer): Uint8ClampedArray<ArrayBuffer> {
  const light = new Float32Array(layer.values).map((value) => (Number.isNaN(value) ? NaN : 1));
  return paint(light, layer);
}
