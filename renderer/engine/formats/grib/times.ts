import { DAY, HOUR } from '../../weather/time.ts';
import { damaged, type Octets } from './octets.ts';

/** The units of time that the editions number alike, in seconds. Months and years have no one length. */
export const TIME_UNITS: Partial<Record<number, number>> = {
  0: 60,
  1: HOUR,
  2: DAY,
  10: 3 * HOUR,
  11: 6 * HOUR,
  12: 12 * HOUR,
};

/** In seconds since 1970. The month, day, hour and minute are an octet each, from `monthAt`. */
export function dateAt(section: Octets, year: number, monthAt: number): number {
  const [month, day, hour, minute] = [0, 1, 2, 3].map((place) => section.unsigned(monthAt + place));
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || year < 100 || year > 9999 || hour > 24 || minute > 59)
    throw damaged('a message has an impossible date');
  return date.getTime() / 1000 + hour * HOUR + minute * 60;
}
