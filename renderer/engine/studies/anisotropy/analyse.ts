import { mapFigure, PREVIEW_SIDE } from '../../figures/map-figure.ts';
import { allOf, inLanes } from '../../pool.ts';
import type { Landscape } from '../../raster/landscape.ts';
import { blankPatch, cut, paste, strideFor, wholeOf } from '../../raster/patch.ts';
import type { Findings, RunContext } from '../study.ts';
import { eva } from './eva.ts';
import { jobOf, planOf } from './job.ts';
import type { Parameters } from './parameters.ts';
import { piecesOf } from './pieces.ts';
import { lagMetres, radiiInLags, radiusLabel } from './radii.ts';
import { azimuthScale, ratioScale } from './scales.ts';
import { Tally } from './tally.ts';

export async function analyse(
  dem: Landscape,
  parameters: Parameters,
  context: RunContext,
): Promise<Findings & { preview: string }> {
  const { device, outputs, stopwatch } = context;
  const { grid } = dem;
  const whole = { window: wholeOf(grid), stride: 1, values: dem.heights };
  const asked = radiiInLags(grid, parameters);
  const radii = [...new Set(asked)].sort((a, b) => a - b);
  const bandOf = asked.map((radius) => radii.indexOf(radius));
  const plan = planOf(grid, radii, parameters);
  const pieces = piecesOf(plan, dem.heights.BYTES_PER_ELEMENT, device);

  const bands = asked.map((radius) => `radius ${radiusLabel(grid, radius)}`);
  const writeRatio = await outputs.raster({ name: 'ratio', format: 'tif', grid, unit: '', bands });
  const writeAzimuth = await outputs.raster({
    name: 'azimuth',
    format: 'tif',
    grid,
    unit: 'degree',
    bands,
  });
  const tallies = radii.map(() => new Tally());
  const shown = radii.length >> 1;
  const stride = strideFor(grid, PREVIEW_SIDE);
  const [ratioMap, azimuthMap] = [0, 1].map(() => blankPatch('float32', whole.window, stride));

  let done = 0;
  await inLanes(pieces, device.lanes, async (piece) => {
    const cells = piece.rows * piece.columns;
    let counted = 0;
    const progress = (fraction: number) => {
      done += fraction * cells - counted;
      counted = fraction * cells;
      context.progress(done / (grid.rows * grid.columns));
    };
    const job = await stopwatch.time('setup', () =>
      jobOf(plan, whole, piece, dem.statistics.missing > 0),
    );
    const result = await device.run(eva, job, {
      ...context,
      progress: (part) => progress(0.95 * part),
    });
    const [ratio, azimuth] = [result.ratio, result.azimuth].map((values) =>
      radii.map((_, band) => values.subarray(band * cells, (band + 1) * cells)),
    );
    const inOrderAsked = (planes: Float32Array[]) => bandOf.map((band) => planes[band]);
    await allOf([
      writeRatio(piece, inOrderAsked(ratio)),
      writeAzimuth(piece, inOrderAsked(azimuth)),
      stopwatch.time('summarise', () => {
        tallies.forEach((tally, band) => tally.add(ratio[band], azimuth[band]));
        paste(ratioMap, piece, ratio[shown]);
        paste(azimuthMap, piece, azimuth[shown]);
      }),
    ]);
    progress(1);
  });

  return stopwatch.time('summarise', () => {
    const rows = radii.map((radius, band) => ({
      radiusCells: radius,
      radiusMetres:
        grid.unit === 'cells' ? null : Number((radius * lagMetres(grid)).toPrecision(6)),
      ...tallies[band].figures(),
    }));
    const empty = rows.filter(({ validCells }) => validCells === 0);
    const preview = mapFigure({
      title: `${dem.name}: anisotropy at a radius of ${radiusLabel(grid, radii[shown])}`,
      grid,
      heights: cut(whole.window, dem.heights, whole.window, stride),
      layers: [
        { values: ratioMap.values, scale: ratioScale(rows[shown].highRatio) },
        { values: azimuthMap.values, scale: azimuthScale },
      ],
    });
    const notes = empty
      .slice(0, 1)
      .map(
        ({ radiusCells }) =>
          `No cell has a result at a radius of ${radiusLabel(grid, radiusCells)}: the ground is flat, or ` +
          'every cell is too near nodata or an edge. A lower minimum valid share reaches those cells.',
      );
    return { results: bandOf.map((band) => rows[band]), notes, preview };
  });
}
