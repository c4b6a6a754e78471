import { range } from 'd3-array';
import type { Lens } from './lens.ts';

const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60];
const LEAST_PIXELS = 75;

/** The round meridians and parallels in view. */
export function graticuleOf({ bounds, across, scale }: Lens) {
  const marks = (from: number, to: number, pixels: number) => {
    const step = STEPS.find((degrees) => degrees * pixels >= LEAST_PIXELS) ?? 90;
    return range(Math.ceil(from / step), to / step).map((count) => count * step);
  };
  return {
    meridians: marks(bounds.west, bounds.east, across),
    parallels: marks(bounds.south, bounds.north, scale),
  };
}
