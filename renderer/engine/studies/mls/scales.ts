import { quantile } from 'd3-array';
import { interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import { linearScale, type ColourScale } from '../../figures/colour-scales.ts';

// Both leave out the furthest values, since one rich sample would leave all the rest one colour.

export function valueScale(title: string, values: Iterable<number>): ColourScale {
  const [low, high] = [0.005, 0.995].map((share) => quantile(values, share) ?? 0);
  return linearScale(title, interpolateViridis, low, high);
}

/** Red where more was observed than the other points predict. */
export function residualScale(residuals: Float64Array): ColourScale {
  const size = quantile(residuals.map(Math.abs), 0.98) || 1;
  return linearScale('Observed less predicted', (at) => interpolateRdBu(1 - at), -size, size);
}
