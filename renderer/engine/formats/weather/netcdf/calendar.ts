import { InputError } from '../../../errors.ts';
import { DAY, HOUR } from '../../../weather/time.ts';

const SPANS: [RegExp, number][] = [
  [/^(nanoseconds?|ns)$/, 1e-9],
  [/^(microseconds?|us)$/, 1e-6],
  [/^(milliseconds?|msecs?|ms)$/, 1e-3],
  [/^(seconds?|secs?|s)$/, 1],
  [/^(minutes?|mins?)$/, 60],
  [/^(hours?|hrs?|h)$/, HOUR],
  [/^(days?|d)$/, DAY],
];
const COMMON_YEAR = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/** The months of the calendars whose years are all alike. */
const MODEL_CALENDARS = new Map([
  ['noleap', COMMON_YEAR],
  ['365_day', COMMON_YEAR],
  ['all_leap', COMMON_YEAR.with(1, 29)],
  ['366_day', COMMON_YEAR.with(1, 29)],
  ['360_day', COMMON_YEAR.map(() => 30)],
]);
const REAL_CALENDARS = ['standard', 'gregorian', 'proleptic_gregorian', 'julian', 'utc', 'tai'];
/** The first day of the Gregorian calendar, as a number like 15821015. */
const REFORM = 15821015;
/** The start of the year 1, and of the year 10000. */
const [EARLIEST, LATEST] = [-62135596800, 253402300800];

const SINCE =
  /^(\w+) +(?:since|after|from) +(\d{1,4})-(\d\d?)-(\d\d?)(?:[t_ ] *(\d\d?)(?::(\d\d?)(?::(\d\d?(?:\.\d*)?))?)?)? *(?:z|utc|gmt)? *(?:([+-]?)(\d\d?):?(\d\d)?)?$/;
const CDO_DATE = /^day as %y%m%d\.%f$/;

export function isTimeUnit(units: string): boolean {
  return / (since|after|from) +\d/i.test(units) || CDO_DATE.test(units.toLowerCase());
}

export function secondsIn(unit: string): number | undefined {
  return SPANS.find(([pattern]) => pattern.test(unit.toLowerCase()))?.[1];
}

export function isModelCalendar(calendar: string): boolean {
  return MODEL_CALENDARS.has(calendar.toLowerCase());
}

/**
 * Turns CF times into seconds since 1970. A model's calendar gives the real day of the same date,
 * or NaN where there is none, as on 30 February.
 */
export function clockOf(units: string, calendar: string): (value: number) => number {
  const clock = unboundedClock(units.toLowerCase(), calendar.toLowerCase());
  return (value) => {
    const time = Math.round(clock(value));
    return time >= EARLIEST && time < LATEST ? time : NaN;
  };
}

function unboundedClock(units: string, calendar: string): (value: number) => number {
  if (CDO_DATE.test(units)) {
    return (value) => {
      const [year, month, day] = [value / 1e4, (value / 100) % 100, value % 100].map(Math.floor);
      return DAY * gregorianDay(year, month, day) + 60 * Math.round(24 * 60 * (value % 1));
    };
  }
  const match = SINCE.exec(units);
  const span = match && secondsIn(match[1]);
  if (!span) {
    throw new InputError(
      `its times are in "${units}", and must be in seconds, minutes, hours or days since a date`,
    );
  }
  const [year, month, day, hour, minute, second, , zoneHours, zoneMinutes] = Array.from(
    match.slice(2) as (string | undefined)[],
    (part) => Number(part ?? 0),
  );
  const zone = (match[8] === '-' ? -1 : 1) * (zoneHours * HOUR + zoneMinutes * 60);
  const sinceMidnight = (value: number) => value * span + hour * HOUR + minute * 60 + second - zone;

  const months = MODEL_CALENDARS.get(calendar);
  if (months) {
    const before = (end: number) => months.slice(0, end).reduce((sum, days) => sum + days, 0);
    const origin = year * before(12) + before(month - 1) + day - 1;
    return (value) => {
      const seconds = Math.round(DAY * origin + sinceMidnight(value));
      const days = Math.floor(seconds / DAY);
      const inYear = days % before(12);
      const own = months.findIndex((_, place) => before(place + 1) > inYear);
      const date = gregorianDay(Math.floor(days / before(12)), own + 1, inYear - before(own) + 1);
      return DAY * (date - days) + seconds;
    };
  }
  if (!REAL_CALENDARS.includes(calendar))
    throw new InputError(`its calendar, "${calendar}", is not one of those of the CF conventions`);
  // The standard calendar is Julian before the reform, which moves NCEP's 1-1-1 by two days.
  const isJulian =
    calendar === 'julian' ||
    (calendar !== 'proleptic_gregorian' && 1e4 * year + 100 * month + day < REFORM);
  const origin = (isJulian ? julianDay : gregorianDay)(year, month, day);
  return (value) => DAY * origin + sinceMidnight(value);
}

/** Days since 1970, or NaN for a date that does not exist. */
function gregorianDay(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 ? date.getTime() / (1000 * DAY) : NaN;
}

/** The same for a Julian date, which has the leap days of the centuries that ours leaves out. */
function julianDay(year: number, month: number, day: number): number {
  const century = Math.floor((month > 2 ? year : year - 1) / 100);
  return gregorianDay(year, month, 1) + day - 1 + century - Math.floor(century / 4) - 2;
}
