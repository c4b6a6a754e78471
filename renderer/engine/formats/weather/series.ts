import { InputError } from '../../errors.ts';
import { recentlyMade } from '../../remembered.ts';
import { between, gapsIn } from '../../weather/time.ts';
import { readingOption, type Source } from './choice.ts';
import { fillMissing } from './regrid.ts';
import type { SharedGrid } from './shared-grid.ts';
import type { FiledVariable } from './variable.ts';

/** One field at one level, on the shared grid and in its own unit, at its own times. */
export interface Series {
  /** Rising. */
  times: number[];
  /** Where each value stands for a period that ends at its time, when that began. */
  starts?: number[];
  /** The caller may not change the values. */
  read: (step: number) => Promise<Float32Array>;
}

/** One slice of a variable, and what brings it to the field's unit. */
export interface Piece {
  variable: FiledVariable;
  step: number;
  place: number;
  factor: number;
}

export function unitOf<Meaning>(
  { file, name, units }: FiledVariable,
  option: 'windUnits' | 'rainUnits' | 'pressureUnits',
  stated: string | undefined,
  parse: (units: string) => Meaning | undefined,
): Meaning {
  const meaning = parse(stated ?? units ?? '');
  if (meaning !== undefined) return meaning;
  const choices = {
    windUnits: 'm/s, knots, km/h or mph',
    rainUnits: 'mm/h, mm/day or kg/m2/s for a rate, and mm or m for an amount',
    pressureUnits: 'Pa, hPa or kPa',
  }[option];
  const fault = stated
    ? `"${stated}" is not a unit for ${name}`
    : `${file}: ${name} ${units ? `is in "${units}", which is not known here` : 'has no units'}`;
  throw new InputError(`${fault}. Give its unit with ${readingOption(option)}: ${choices}.`);
}

/** The pieces of each time, in rising order. Where files overlap, the one that begins later leads. */
export function piecesByTime(
  sources: Source[],
  factorOf: (variable: FiledVariable) => number,
): [time: number, pieces: Piece[]][] {
  const found = new Map<number, Piece[]>();
  const beginnings = new Map(
    sources.map(({ variable }) => [variable, variable.times.reduce((a, b) => Math.min(a, b))]),
  );
  const beginning = ({ variable }: Source) => beginnings.get(variable) ?? 0;
  for (const { variable, place } of sources.toSorted((a, b) => beginning(b) - beginning(a))) {
    const factor = factorOf(variable);
    for (let step = variable.times.length - 1; step >= 0; step--) {
      const pieces = found.get(variable.times[step]) ?? [];
      found.set(variable.times[step], [...pieces, { variable, step, place, factor }]);
    }
  }
  return [...found].sort(([a], [b]) => a - b);
}

/** The first piece, with what it lacks taken from the others. It is a new array. */
export async function readPieces(pieces: Piece[], shared: SharedGrid): Promise<Float32Array> {
  const read = async ({ variable, step, place, factor }: Piece) => {
    const values = shared.regrid(variable)(await variable.read(step, place));
    if (factor !== 1) for (let node = 0; node < values.length; node++) values[node] *= factor;
    return values;
  };
  const frame = await read(pieces[0]);
  for (let next = 1; next < pieces.length && frame.includes(NaN); next++)
    fillMissing(frame, await read(pieces[next]));
  return frame;
}

export function seriesOf(slots: [number, Piece[]][], shared: SharedGrid): Series {
  return { times: slots.map(([time]) => time), read: (step) => readPieces(slots[step][1], shared) };
}

/** Reads a series, and remembers the last two steps, as for the two sides of a moment. */
export function lastTwoOf(series: Series): Series['read'] {
  const recent = recentlyMade<number, Promise<Float32Array>>(2);
  return (step) => recent(step, () => series.read(step));
}

/** A series at any time that it has, that one of its periods holds, or that is between two with no gap. */
export interface Sampled {
  covers(time: number): boolean;
  at(time: number): Promise<Float32Array>;
}

export function sampled(series: Series): Sampled {
  const { times, starts } = series;
  const gaps = new Set(gapsIn(times).map(([from]) => from));
  const read = lastTwoOf(series);
  let isResampled = false;
  const locate = (time: number): [step: number, share: number] | undefined => {
    const [before, share] = between(times, time);
    if (times[before] === time) return [before, 0];
    const next = time < times[0] ? 0 : before + 1;
    if (next < times.length && starts && starts[next] <= time) return [next, 0];
    return share > 0 && !gaps.has(times[before]) ? [before, share] : undefined;
  };
  return {
    covers: (time) => locate(time) !== undefined,
    async at(time) {
      const [step, share] = locate(time) ?? [NaN, 0];
      // A series at its own times, as each level of the wind is, has nothing worth keeping.
      isResampled ||= times[step] !== time;
      if (!isResampled) return series.read(step);
      const early = await read(step);
      if (share === 0) return early;
      const [late, frame] = [await read(step + 1), new Float32Array(early.length)];
      for (let node = 0; node < frame.length; node++)
        frame[node] = early[node] + share * (late[node] - early[node]);
      return frame;
    },
  };
}
