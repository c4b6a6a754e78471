import { range } from 'd3-array';
import { DAY, formatTime, HOUR } from '#engine/weather/time.ts';

const STEPS = [1, 2, 3, 6, 12, 24, 48, 120, 168, 336, 720, 1440].map((hours) => hours * HOUR);
const days = new Intl.DateTimeFormat('en-US', { day: 'numeric', month: 'short', timeZone: 'UTC' });

/** "Sep 21" */
export function formatDay(time: number): string {
  return days.format(1000 * time);
}

/** A day's name at midnight, and else the hour. */
export function formatMark(time: number): string {
  return time % DAY === 0 ? formatDay(time) : formatTime(time).slice(-5);
}

/** Round times of a period, each with its share of the way along. */
export function dateMarks(first: number, last: number, most = 7) {
  if (!(last > first)) return [];
  const least = (last - first) / most;
  const step = STEPS.find((seconds) => seconds >= least) ?? DAY * Math.ceil(least / DAY);
  const unit = Math.min(step, DAY);
  return range(unit * Math.ceil(first / unit), last + 1, step).map((time) => ({
    time,
    share: (time - first) / (last - first),
    label: formatMark(time),
  }));
}
