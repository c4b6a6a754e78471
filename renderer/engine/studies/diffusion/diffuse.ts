import { quantile } from 'd3-array';
import { heightScale } from '../../figures/colour-scales.ts';
import { mapFigure, PREVIEW_SIDE } from '../../figures/map-figure.ts';
import { allOf, inLanes } from '../../pool.ts';
import { heightUnit } from '../../raster/grid.ts';
import { statisticsOf, type Landscape } from '../../raster/landscape.ts';
import { blankPatch, cut, paste, strideFor, tilesOf, wholeOf } from '../../raster/patch.ts';
import { counted } from '../../wording.ts';
import { call, type Routine, type Workspace } from '../../workspace.ts';
import type { Findings, RunContext } from '../study.ts';
import { sample, timeStepCalls, type Ground } from './adi.ts';
import { volumesIn } from './cells.ts';
import { bandFor, frameCells, frameGrid } from './frames.ts';
import { groundIn } from './ground.ts';
import type { Parameters } from './parameters.ts';
import { changeScale } from './scales.ts';
import { scheduleOf, type Schedule } from './schedule.ts';
import type { Inputs } from './study.ts';

const STRIP_CELLS = 2 ** 21;

export function diffuse(
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
): Promise<Findings & { preview: string }> {
  const { dem } = inputs;
  const schedule = scheduleOf(dem, inputs.diffusivityMap, parameters);
  return context.device.work(async (space) => {
    const ground = await groundIn(space, inputs, parameters, schedule);
    await evolve(space, ground, dem, schedule, context);
    const label = `after ${counted(parameters.years, 'year')}`;
    const { figures, heights, changes } = await deliver(space, ground, dem, label, context);

    return context.stopwatch.time('summarise', () => {
      const { symbol, metres } = heightUnit(dem.grid);
      const largest = Math.max(figures.largestFall, figures.largestRise);
      const high = metres * (quantile(changes.values.map(Math.abs), 0.98) ?? 0);
      const { min, max } = statisticsOf(heights.values);
      const preview = mapFigure({
        title: `${dem.name} ${label} of diffusion`,
        grid: dem.grid,
        heights,
        layers: [
          { values: heights.values, scale: heightScale(min ?? 0, max ?? 1, symbol) },
          { values: changes.values, scale: changeScale(dem.grid, high, largest) },
        ],
      });
      const results = [{ steps: schedule.steps, highChange: high, ...figures }];
      return { results, notes: notesOn(parameters, schedule), preview };
    });
  }, context);
}

/** Takes every step, and writes the frames. */
async function evolve(
  space: Workspace,
  ground: Ground,
  { grid, heights }: Landscape,
  { stages, steps }: Schedule,
  { outputs, progress }: RunContext,
): Promise<void> {
  const { window, stride } = frameCells(grid);
  const start = cut(window, heights, window, stride).values;
  const frame = space.array('frame', 'narrow', start.length);
  const takeFrame = await space.prepare([call(sample, { ...ground, stride, frame })]);
  let time = 0;
  const bands = stages.flatMap((stage) => {
    time += stage.steps * stage.timeStep;
    return stage.frame ? bandFor(time) : [];
  });
  const output = { name: 'frames', format: 'tif', grid: frameGrid(grid), bands } as const;
  const write = await outputs.raster({ ...output, unit: heightUnit(grid).symbol });

  let [done, band] = [0, 0];
  let last: { timeStep: number; routine: Routine } | undefined;
  for (const { timeStep, steps: count, frame: framed } of stages) {
    if (!last || Math.abs(timeStep / last.timeStep - 1) > 1e-12)
      last = { timeStep, routine: await space.prepare(timeStepCalls(ground, timeStep)) };
    for (const end = done + count; done < end; progress((0.9 * done) / steps))
      done += (await last.routine(end - done)).times;
    if (!framed) continue;
    const values = new Float32Array((await takeFrame(1, frame)).values);
    for (let i = 0; i < values.length; i++) if (Number.isNaN(start[i])) values[i] = NaN;
    await write(wholeOf(output.grid), [values], band++);
  }
}

/** Writes the final heights and their change, strip by strip, and keeps a small copy of each. */
async function deliver(
  space: Workspace,
  ground: Ground,
  { grid, heights: before }: Landscape,
  label: string,
  { outputs, stopwatch, signal }: RunContext,
) {
  const { columns } = grid;
  const { symbol: unit, metres } = heightUnit(grid);
  const raster = (name: string) =>
    outputs.raster({ name, format: 'tif', grid, unit, bands: [label] });
  const [writeHeights, writeChanges] = [await raster('elevation'), await raster('change')];
  const whole = wholeOf(grid);
  const [heights, changes] = [0, 1].map(() =>
    blankPatch('float32', whole, strideFor(grid, PREVIEW_SIDE)),
  );
  const strips = tilesOf(whole, { rows: 512 * Math.ceil(STRIP_CELLS / 512 / columns), columns });
  /** For each row: the volume that moved, the net volume, and its largest fall and rise. */
  const tallies = new Array<number[]>(grid.rows);

  await inLanes(strips, 2, async (strip) => {
    signal.throwIfAborted();
    const start = strip.row * columns;
    const after = await space.read(ground.heights, { start, length: strip.rows * columns });
    const [height, change] = [0, 1].map(() => new Float32Array(after.length));
    await stopwatch.time('summarise', () => {
      for (let row = 0, i = 0; row < strip.rows; row++) {
        let [gross, net, least, most] = [0, 0, 0, 0];
        for (const end = i + columns; i < end; i++) {
          const rise = after[i] - before[start + i];
          change[i] = rise;
          height[i] = Number.isNaN(rise) ? NaN : after[i];
          if (Number.isNaN(rise)) continue;
          gross += Math.abs(rise);
          net += rise;
          if (rise < least) least = rise;
          if (rise > most) most = rise;
        }
        const { width, height: length } = volumesIn(grid, strip.row + row);
        const volume = metres * width * length;
        tallies[strip.row + row] = [volume * gross, volume * net, -metres * least, metres * most];
      }
      paste(heights, strip, height);
      paste(changes, strip, change);
    });
    await allOf([writeHeights(strip, [height]), writeChanges(strip, [change])]);
  });

  const [gross, net] = [0, 1].map((at) => tallies.reduce((sum, tally) => sum + tally[at], 0));
  const [largestFall, largestRise] = [2, 3].map((at) =>
    tallies.reduce((most, tally) => Math.max(most, tally[at]), 0),
  );
  const volumes = {
    volumeLost: (gross - net) / 2,
    volumeGained: (gross + net) / 2,
    netVolume: net,
  };
  return { figures: { largestFall, largestRise, ...volumes }, heights, changes };
}

function notesOn({ timeStep }: Parameters, { stiffness, steps }: Schedule): string[] {
  // A step multiplies the finest roughness by about 1 − 1/stiffness.
  if (timeStep === undefined || steps > 5 * stiffness) return [];
  return [
    'The time step is too long to smooth the finest roughness, which may be left in the result. ' +
      'Without a time step, the steps are chosen to converge.',
  ];
}
