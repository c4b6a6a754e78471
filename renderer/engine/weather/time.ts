// A time is in seconds since 1970, in UTC.

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** "1980-09-01 06:00" */
export function formatTime(time: number): string {
  return new Date(1000 * time).toISOString().slice(0, 16).replace('T', ' ');
}

/** Reads a year, month and day, then perhaps a time of day and its zone. Anything else gives NaN. */
export function parseTime(text: string): number {
  const match =
    /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?:(?:T| +)(\d\d?)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)?)? *(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?$/i.exec(
      text.trim(),
    );
  if (!match) return NaN;
  const part = (place: number) => Number(match.at(place) ?? 0);
  const [month, day] = [part(2) + part(4), part(3) + part(5)];
  const date = new Date(Date.UTC(part(1), month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && part(6) <= 24 && part(7) < 60 && part(8) < 61;
  const zone = (match[9] === '-' ? -1 : 1) * (part(10) * HOUR + part(11) * 60);
  return exists ? date.getTime() / 1000 + part(6) * HOUR + part(7) * 60 + part(8) - zone : NaN;
}

/** The last of the rising `times` at or before this one, and the share of the way to the next. */
export function between(times: ArrayLike<number>, time: number): [before: number, share: number] {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  const isInside = time > times[low] && low + 1 < times.length;
  return [low, isInside ? (time - times[low]) / (times[low + 1] - times[low]) : 0];
}

/** No step of this length or less is a gap. */
export const LONGEST_STEP = 6 * HOUR;

/** The steps that are longer than 6 hours, and than one and a half of the median step. */
export function gapsIn(times: number[]): [from: number, to: number][] {
  const steps = times.slice(1).map((time, before) => time - times[before]);
  const median = [...steps].sort((a, b) => a - b)[(steps.length - 1) >> 1];
  const longest = Math.max(LONGEST_STEP, 1.5 * median);
  return steps.flatMap((step, before): [number, number][] =>
    step > longest ? [[times[before], times[before + 1]]] : [],
  );
}
