import { interpolateMagma, interpolateViridis } from 'd3-scale-chromatic';
import { axisScale, linearScale, logScale, type ColourScale } from '../../figures/colour-scales.ts';

export const azimuthScale = axisScale('Azimuth (° from north)');

/** `high` is the band's 98th percentile: a few cells have ratios in the thousands. */
export function ratioScale(high: number | null): ColourScale {
  return logScale('Anisotropy ratio', interpolateViridis, Math.max(2, high ?? 2));
}

export function strengthOf(ratio: number): number {
  return 1 - 1 / ratio;
}

/** It colours ratios by their strength. */
export const strengthScale: ColourScale = {
  ...linearScale('Strength, 1 − 1/ratio', interpolateMagma, 0, 1),
  position: strengthOf,
};
