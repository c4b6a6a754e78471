import { DAY, parseTime } from '../../weather/time.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** A time of day after the date: hours, the rest, a half of the day, and a zone. */
const CLOCK =
  /(?:(?<=\d)T|,? +(?:at )?)(\d\d?)((?::\d\d){1,2}(?:[.,]\d+)?) *(?:([ap])\.?m\.?)? *(?:Z|UTC|GMT)?([-+]\d\d:?(?:\d\d)?)?$/i;
/** Day 0 of a spreadsheet, in days since 1970. */
const SPREADSHEET_EPOCH = -25569;

/**
 * A timestamp in seconds since 1970: as read with the day before the month, and with the month before the day.
 * The two differ only for a date like 01/02/2024. A reading that is no date is NaN.
 */
export function readingsOf(field: string): [dayFirst: number, monthFirst: number] {
  const plain = parseTime(field);
  if (!Number.isNaN(plain)) return [plain, plain];
  const text = field.replace(/\s+/g, ' ').replace(/^'/, '').trim();
  if (/^\d+([.,]\d+)?$/.test(text)) {
    const time = timeInDigits(text.replace(',', '.'));
    return [time, time];
  }
  const clock = CLOCK.exec(text);
  const [dayFirst, monthFirst] = datesIn(text.slice(0, clock?.index));
  const rest = clock ? ` ${clockOf(clock)}` : '';
  return [parseTime(dayFirst + rest), parseTime(monthFirst + rest)];
}

function clockOf(match: RegExpExecArray): string {
  const [hours, half] = [Number(match[1]), match.at(3)?.toLowerCase()];
  const hour = half && hours <= 12 ? (hours % 12) + (half === 'p' ? 12 : 0) : hours;
  return `${hour}${match[2].replace(',', '.')}${match.at(4) ?? ''}`;
}

/** Both readings of a date, as year-month-day. */
function datesIn(text: string): [string, string] {
  const parts = text
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/g, '')
    .split(/[-/., ]+/)
    .filter(Boolean);
  if (parts.length !== 3) return [text, text];
  const named = parts.findIndex((part) => MONTHS.includes(part.slice(0, 3)));
  if (named >= 0) parts[named] = String(MONTHS.indexOf(parts[named].slice(0, 3)) + 1);
  const [first, second, last] = parts;
  if (first.length === 4) return [parts.join('-'), parts.join('-')];
  // As POSIX has it, 69 is 1969 and 68 is 2068.
  const year = last.length === 2 ? `${Number(last) < 69 ? 20 : 19}${last}` : last;
  const [dayFirst, monthFirst] = [`${year}-${second}-${first}`, `${year}-${first}-${second}`];
  if (named === 0) return [monthFirst, monthFirst];
  // Only those who put the day first write a date with dots.
  return [dayFirst, named === 1 || text.includes('.') ? dayFirst : monthFirst];
}

/** The number of digits tells the forms apart, for the years in which animals have been tracked. */
function timeInDigits(text: string): number {
  const digits = text.split('.')[0].length;
  if (digits === 5) return Math.round((Number(text) + SPREADSHEET_EPOCH) * DAY);
  if (digits === 9 || digits === 10) return Number(text);
  if (digits === 13) return Number(text) / 1000;
  if (digits !== 14 && digits !== 17) return NaN;
  return parseTime(text.padEnd(17, '0').replace(/^(\d{8})(\d\d)(\d\d)(\d\d)/, '$1 $2:$3:$4.'));
}
