import { InputError } from '../../errors.ts';
import type { LandscapeInfo } from '../../raster/landscape.ts';
import { formatNumber } from '../../wording.ts';
import { volumesIn } from './cells.ts';
import type { Parameters } from './parameters.ts';

/** A run of equal steps. */
export interface Stage {
  timeStep: number;
  steps: number;
  /** Whether a frame is kept at its end. */
  frame: boolean;
}

export interface Schedule {
  stages: Stage[];
  steps: number;
  /** The largest that there is, or 1 where nothing diffuses. */
  diffusivity: number;
  /** The longest step, over the time that diffusion takes to cross a cell. */
  stiffness: number;
}

const MAX_STEPS = 1_000_000;
/** Beyond it, a step's systems are too badly conditioned for extended precision. */
const MAX_STIFFNESS = 1e9;
const FEWEST_STEPS = 20;

export function scheduleOf(
  dem: LandscapeInfo,
  map: LandscapeInfo | undefined,
  { years, diffusivity: constant, timeStep, frames }: Parameters,
): Schedule {
  const painted = map?.statistics.max ?? 0;
  const largest = Math.max(painted, map?.statistics.missing === 0 ? 0 : constant);
  const last = dem.grid.rows - 1;
  const cells = [0, last / 2, last].map((row) => volumesIn(dem.grid, row));
  const widths = cells.map(({ width }) => width);
  const crossing = Math.min(...widths, cells[0].height) ** 2 / largest;
  const even =
    !map && dem.statistics.missing === 0 && Math.max(...widths) < 1.2 * Math.min(...widths);
  const stages =
    timeStep === undefined
      ? growingSteps(years, frames, Math.max(crossing, years * 1e-30), even)
      : equalSteps(years, frames, timeStep);
  const steps = stages.reduce((sum, stage) => sum + stage.steps, 0);
  const stiffness = Math.max(...stages.map((stage) => stage.timeStep)) / crossing;
  if (steps > MAX_STEPS) {
    throw new InputError(
      `This would take ${formatNumber(steps)} time steps, and the limit is ${formatNumber(MAX_STEPS)}. ` +
        (timeStep === undefined
          ? 'Check the duration, the diffusivity and the cell size.'
          : 'Choose a longer time step.'),
    );
  }
  if (stiffness > MAX_STIFFNESS) {
    throw new InputError(
      `A time step would be ${formatNumber(stiffness)} times as long as diffusion takes to cross a cell, and ` +
        `the limit is ${formatNumber(MAX_STIFFNESS)}. Check the duration, the diffusivity and the cell size.`,
    );
  }
  return { stages, steps, diffusivity: largest || 1, stiffness };
}

/** Frames fall on the nearest steps, so that their number does not change the result. */
function equalSteps(years: number, frames: number, longest: number): Stage[] {
  const steps = Math.max(1, Math.ceil(years / longest - 1e-9));
  const count = Math.min(frames, steps);
  const stepsAt = (frame: number) => Math.round((frame * steps) / count);
  return Array.from({ length: count }, (_, frame) => ({
    timeStep: years / steps,
    steps: stepsAt(frame + 1) - stepsAt(frame),
    frame: true,
  }));
}

/**
 * ADI does not damp roughness that a step is too long to resolve. Steps therefore start within the
 * time that it takes to cross a cell, and grow to a tenth of the time gone by. Where the ground is
 * not `even`, its two directions interfere, and steps may grow only with the root of that time.
 */
function growingSteps(years: number, frames: number, crossing: number, even: boolean): Stage[] {
  const stages: Stage[] = [];
  for (let frame = 1, time = 0; frame <= frames;) {
    const left = (years * frame) / frames - time;
    const doubling = Math.max(time, crossing);
    const last = left < 1.5 * doubling;
    const span = last ? left : doubling;
    const grown = Math.min(time / 10, even ? Infinity : Math.sqrt(time * crossing) / 4 || 0);
    const longest = Math.min(years / FEWEST_STEPS, Math.max(crossing / 5, grown));
    const steps = Math.max(1, Math.ceil(span / longest - 1e-9));
    stages.push({ timeStep: span / steps, steps, frame: last });
    time += span;
    if (last) frame++;
  }
  return stages;
}
