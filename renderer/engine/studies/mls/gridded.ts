import { count as countKnown, greatest, variance } from 'd3-array';
import { PREVIEW_SIDE } from '../../figures/map-figure.ts';
import { volumePieces } from '../../formats/vtk-volume.ts';
import { allOf } from '../../pool.ts';
import { CALL_VALUES } from '../../project/arrays.ts';
import type { Grid } from '../../raster/grid.ts';
import { blankPatch, paste, strideFor, tilesOf, wholeOf, type Window } from '../../raster/patch.ts';
import { powerBelow, spansOf } from '../../spans.ts';
import type { Outputs, RasterSink } from '../outputs.ts';
import { boundsOfLattice, centreAlong, type Lattice } from './lattice.ts';
import type { Naming, Target } from './target.ts';

/** A figure shows the layer that has the most of it. */
const variety = (values: Float32Array) => countKnown(values) * (variance(values) ?? 0);

function extentOf(lattice: Lattice): Pick<Target, 'bounds' | 'count'> {
  return {
    bounds: boundsOfLattice(lattice),
    count: lattice.counts.reduce((product, count) => product * count),
  };
}

/** Its blocks are written as they come. */
export function surfaceTarget(
  lattice: Lattice,
  grid: Grid,
  { names, gradients }: Naming,
  outputs: Outputs,
): Target {
  const patch = blankPatch('float32', wholeOf(grid), strideFor(grid, PREVIEW_SIDE));
  const raster = (name: string, bands: string[]) =>
    outputs.raster({ name, format: 'tif', grid, unit: '', bands });
  let surface: RasterSink | undefined;
  let gradient: RasterSink | undefined;
  const blockOf = (window: Window) => ({
    count: window.rows * window.columns,
    placeAt(site: number, into: Float64Array) {
      const row = Math.floor(site / window.columns);
      into[0] = centreAlong(lattice, 0, window.column + site - row * window.columns);
      into[1] = centreAlong(lattice, 1, grid.rows - 1 - window.row - row);
      into[2] = 0;
    },
  });
  return {
    ...extentOf(lattice),
    blocks(most) {
      const columns = Math.min(grid.columns, powerBelow(Math.sqrt(4 * most)));
      const size = { columns, rows: powerBelow(most / columns) };
      return tilesOf(wholeOf(grid), size).map((window) => ({
        ...blockOf(window),
        async take(estimates) {
          surface ??= await raster('surface', names);
          if (gradients)
            gradient ??= await raster(
              'gradient',
              names.flatMap((name) => [`${name} by x`, `${name} by y`]),
            );
          const bands = estimates.map(({ values }) => new Float32Array(values));
          const slopes = estimates.flatMap((own) =>
            own.gradients.map((list) => new Float32Array(list)),
          );
          paste(patch, window, bands[0]);
          await allOf([surface(window, bands), gradient?.(window, slopes) ?? Promise.resolve()]);
        },
      }));
    },
    finish: () => Promise.resolve({ grid, patch }),
  };
}

/** Its values go as VTK has them: x fastest, then y and z, each rising. */
export function volumeTarget(
  lattice: Lattice,
  grid: Grid,
  { names, safe, gradients }: Naming,
  outputs: Outputs,
): Target {
  const [columns, rows, layers] = lattice.counts;
  const { bounds, count } = extentOf(lattice);
  const parts = ['', ...(gradients ? ['-dx', '-dy', '-dz'] : [])];
  const fields = names.map(() => parts.map(() => new Float32Array(count)));
  const heightOf = (layer: number) => Number(centreAlong(lattice, 2, layer).toPrecision(12));
  const sliceOf = (values: Float32Array, layer: number) => {
    const slice = new Float32Array(rows * columns);
    for (let row = 0, from = layer * slice.length; row < rows; row++, from += columns)
      slice.set(values.subarray(from, from + columns), (rows - 1 - row) * columns);
    return slice;
  };
  return {
    bounds,
    count,
    blocks: (most) =>
      spansOf({ start: 0, length: count }, most).map(({ start, length }) => ({
        count: length,
        placeAt(site, into) {
          const line = Math.floor((start + site) / columns);
          into[0] = centreAlong(lattice, 0, start + site - line * columns);
          into[1] = centreAlong(lattice, 1, line % rows);
          into[2] = centreAlong(lattice, 2, Math.floor(line / rows));
        },
        take: (estimates) =>
          estimates.forEach((own, field) =>
            [own.values, ...own.gradients].forEach((list, part) =>
              fields[field][part].set(list, start),
            ),
          ),
      })),
    async finish() {
      const all = [...Array(layers).keys()];
      const bands = names.flatMap((name) =>
        all.map((layer) => `${name} at z = ${heightOf(layer)}`),
      );
      const write = await outputs.raster({ name: 'slices', format: 'tif', grid, unit: '', bands });
      const atOnce = Math.ceil(CALL_VALUES / (rows * columns));
      for (const [field, [values]] of fields.entries()) {
        for (const { start, length } of spansOf({ start: 0, length: layers }, atOnce)) {
          const slices = all.slice(start, start + length).map((layer) => sliceOf(values, layer));
          await write(wholeOf(grid), slices, field * layers + start);
        }
      }
      const layerOf = (layer: number) =>
        fields[0][0].subarray(layer * rows * columns, (layer + 1) * rows * columns);
      const shown = greatest(all, (layer) => variety(layerOf(layer))) ?? 0;
      const patch = blankPatch('float32', wholeOf(grid), strideFor(grid, PREVIEW_SIDE));
      paste(patch, wholeOf(grid), sliceOf(fields[0][0], shown));
      const pieces = volumePieces(
        { ...lattice, first: [0, 1, 2].map((axis) => centreAlong(lattice, axis, 0)) },
        fields.flatMap((own, field) =>
          own.map((values, part) => [safe[field] + parts[part], values] as const),
        ),
      );
      const bytes = pieces.reduce((sum, { length }) => sum + length, 0);
      await outputs.file({ name: 'volume', format: 'vtk', bytes }, pieces);
      return { grid, patch, z: heightOf(shown) };
    },
  };
}
