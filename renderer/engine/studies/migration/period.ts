import { InputError } from '../../errors.ts';
import { coverageOf, type WeatherInfo } from '../../models/weather-model.ts';
import { DAY, formatTime, gapsIn, HOUR, parseTime } from '../../weather/time.ts';
import { formatNumber } from '../../wording.ts';
import { MAX_DAYS, type Parameters } from './parameters.ts';

export interface Period {
  /** The time of hour 0. */
  start: number;
  hours: number;
  /** The hours before it that the trend of pressure can use. */
  lead: number;
  /** Whether the weather ends before the days asked for do. */
  outlasts: boolean;
}

/** A sentence, and then what the weather covers. */
export const withCoverage = (sentence: string, weather: WeatherInfo) =>
  `${sentence} ${weather.source.file} covers ${coverageOf(weather)}.`;

/** The hours that a flight takes from its weather. */
export function periodOf(weather: WeatherInfo, parameters: Parameters): Period {
  const { times } = weather;
  const { from, days, longestGap = 0 } = parameters;
  const refusal = (fault: string) => new InputError(withCoverage(fault, weather));
  const asked = from === undefined ? times[0] : parseTime(from);
  // A date alone means as early in that day as there is weather.
  const isDate = from !== undefined && !/[T ]\d/i.test(from.trim());
  const gaps = gapsIn(times).filter(([before, after]) => after - before > longestGap * HOUR);
  const resumes =
    asked < times[0] ? times[0] : gaps.find((gap) => gap[0] < asked && asked < gap[1])?.[1];
  const start = isDate && resumes !== undefined && resumes < asked + DAY ? resumes : asked;

  const available = Math.floor((times[times.length - 1] - start) / HOUR + 1e-6);
  if (times.length === 1) throw refusal('Birds need weather at two times or more.');
  if (start < times[0] || available < 0)
    throw refusal(`There is no weather at ${formatTime(start)}.`);
  if (available < 1)
    throw refusal(`There is less than an hour of weather from ${formatTime(start)}.`);
  const wanted = days === undefined ? Math.min(available, 24 * MAX_DAYS) : Math.round(24 * days);
  const hours = Math.min(wanted, available);

  const gap = gaps.find(([before, after]) => after > start && before < start + hours * HOUR);
  if (gap) {
    const length = Math.ceil((gap[1] - gap[0]) / HOUR);
    throw new InputError(
      `${weather.source.file} has no weather between ${formatTime(gap[0])} and ${formatTime(gap[1])}. ` +
        `Add those hours, fly other days, or interpolate across them with a longest gap of ${length} h (--longest-gap ${length}).`,
    );
  }
  if (24 * parameters.startDays > hours) {
    throw refusal(
      `The birds are released over ${formatNumber(parameters.startDays)} days, and followed for only ${formatNumber(hours / 24)}.`,
    );
  }
  const unbroken = gaps.findLast(([, after]) => after <= start)?.[1] ?? times[0];
  const lead = Math.min(parameters.trendHours, Math.floor((start - unbroken) / HOUR + 1e-6));
  return { start, hours, lead, outlasts: wanted > available };
}
