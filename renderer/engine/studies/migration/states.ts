// These mirror the shaders of studies/migration.

export const STATE = {
  grounded: 0,
  /** Resting its extra days after a landing. */
  stopover: 1,
  night: 2,
  extension: 3,
  seeking: 4,
  arrived: 5,
  dead: 6,
  left: 7,
} as const;

/** For people, by state. */
export const STATE_NAMES = [
  'Grounded',
  'Stopover',
  'Night flight',
  'Extension',
  'Seeking land',
  'Arrived',
  'Dead',
  'Left the data',
];

export const isAloft = (state: number) => state >= STATE.night && state <= STATE.seeking;
export const hasEnded = (state: number) => state >= STATE.arrived;

export const SURFACE = { sea: 0, land: 1, lake: 2 } as const;

/** Surfaces take two bits a cell. */
export function surfaceIn(words: ArrayLike<number>, cell: number): number {
  return (words[cell >> 4] >>> (2 * (cell & 15))) & 3;
}

/** Fuel this near to a limit counts as at it, so that rounding decides nothing. */
export const FUEL_SLACK = 1e-3;

/** What keeps a bird on the ground for a night, as bits. */
export const HINDRANCE = { wind: 1, rain: 2, pressure: 4, fuel: 8 } as const;

/** The places of a bird's values in `places`, in the ledger, and in an hour of its trail. */
export const PLACE = { longitude: 0, latitude: 1, state: 2, heading: 3, length: 4 } as const;
export const LEDGER = {
  /** Of its next decision or step, or of its end. */
  hour: 0,
  /** The hour of its last take-off or landing. */
  since: 1,
  fuel: 2,
  /** The surface below it. */
  over: 3,
  flights: 4,
  flightHours: 5,
  stopoverHours: 6,
  /** The hour of its first take-off. */
  departed: 7,
  crossings: 8,
  waterHours: 9,
  kilometres: 10,
  waits: 11,
  length: 12,
} as const;
/** An hour in which nothing happened is all zeros, so `state` is one more than the bird's. */
export const TRAIL = { longitude: 0, latitude: 1, state: 2, length: 3 } as const;
/** A diary's trail goes on with these. From `hindrances`, also one more, they are of a decision. */
export const DIARY = {
  heading: 3,
  fuel: 4,
  hindrances: 5,
  profit: 6,
  rain: 7,
  pressure: 8,
  trend: 9,
  length: 10,
} as const;
