import type { Fit } from './fit.ts';

interface Bell {
  /** For r from 0 to 1. */
  value: (r: number) => number;
  /** w′(r) / r */
  slope: (r: number) => number;
}

const square = (x: number) => x * x;
const cube = (x: number) => x * x * x;

const BELLS: Record<Fit['weight'], Bell> = {
  wendland: {
    value: (r) => square(square(1 - r)) * (4 * r + 1),
    slope: (r) => -20 * cube(1 - r),
  },
  cubic: {
    value: (r) => (r < 0.5 ? 1 - 6 * r * r * (1 - r) : 2 * cube(1 - r)),
    slope: (r) => (r < 0.5 ? 18 * r - 12 : (-6 * square(1 - r)) / r),
  },
  quartic: {
    value: (r) => cube(1 - r) * (3 * r + 1),
    slope: (r) => -12 * square(1 - r),
  },
  tricube: {
    value: (r) => cube(1 - cube(r)),
    slope: (r) => -9 * r * square(1 - cube(r)),
  },
  gaussian: {
    value: (r) => Math.exp(-6.25 * r * r) - Math.exp(-6.25),
    slope: (r) => -12.5 * Math.exp(-6.25 * r * r),
  },
};

/** Lancaster's weights are singular, as 1 / r². They are kept finite a millionth of the way out. */
export function bellOf({ method, weight }: Fit): Bell {
  const { value, slope } = BELLS[weight];
  if (method !== 'interpolating') return { value, slope };
  return {
    value: (r) => value(r) / (r * r + 1e-12),
    slope: (r) => (slope(r) - (2 * value(r)) / (r * r + 1e-12)) / (r * r + 1e-12),
  };
}
