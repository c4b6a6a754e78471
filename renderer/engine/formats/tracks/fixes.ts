import Papa from 'papaparse';
import { InputError } from '../../errors.ts';
import { nearMeridian } from '../../geography/sphere.ts';
import { counted } from '../../wording.ts';
import { MISSING, valueOf } from '../dialect.ts';
import { integerList, numberList } from '../growing-list.ts';
import { headingLine, HEADINGS, plainHeading, type Column } from './headings.ts';
import { readingsOf } from './timestamps.ts';

/** The rows of a table that have a time and a place, in its own order. */
export interface Fixes {
  names: string[];
  /** Each fix's individual, by its place in `names`. */
  owners: Uint32Array;
  times: Float64Array;
  longitudes: Float64Array;
  latitudes: Float64Array;
  notes: string[];
}

/** A field, and where in the text its row starts. */
interface Sighting {
  field: string;
  at: number;
}

const ISO_ADVICE = 'Write the timestamps like 2019-05-10 09:01:39';

/** `lone` names the animal of a table that names none. */
export function readFixes(bytes: Uint8Array, lone: string): Fixes {
  const heading = headingLine(bytes);
  if (!heading) {
    throw new InputError(
      'it has no columns location-long and location-lat. Save it as CSV in UTF-8, under the headings that Movebank gives',
    );
  }
  const whole = new TextDecoder().decode(bytes);
  const text = whole.slice(heading.at).replace(/\r\n?/g, '\n');
  const fault = (at: number, message: string) => {
    const before = whole.slice(0, heading.at) + text.slice(0, at);
    return new InputError(`line ${before.split(/\r\n|\r|\n/).length}: ${message}`);
  };
  const fields = (mark: string) => heading.line.split(mark).length;
  const [delimiter] = [',', ';', '\t', '|'].sort((a, b) => fields(b) - fields(a));
  const [headings] = Papa.parse<string[]>(heading.line, { delimiter }).data;
  const columns = columnsOf(headings);
  const needed = Math.max(...Object.values(columns)) + 1;

  const names = new Map<string, number>();
  const [owners, longitudes, latitudes] = [integerList(), numberList(), numberList()];
  const readings = [numberList(), numberList()];
  /** The first timestamps that rule out each reading, and the first on which the two differ. */
  const against: (Sighting | undefined)[] = [undefined, undefined];
  let twofold: Sighting | undefined;
  const leftOut = { hidden: 0, incomplete: 0 };
  const leaveOut = (reason: keyof typeof leftOut): void => {
    leftOut[reason]++;
  };

  function take(row: string[], at: number): void {
    const cell = (column: Column) => (columns[column] < 0 ? '' : (row.at(columns[column]) ?? ''));
    if (row.slice(1).every((field) => field === '') && !/^\d/.test(row[0])) return;
    if (plainHeading(cell('latitude')) === plainHeading(headings[columns.latitude])) return;
    if (row.length < needed || row.slice(headings.length).some(Boolean)) {
      const advice =
        row.length < needed
          ? 'The file may be cut short'
          : `Put quotes round any field that holds "${delimiter}"`;
      throw fault(
        at,
        `it has ${counted(row.length, 'field')} under ${headings.length} headings. ${advice}`,
      );
    }
    if (/^(f|false|falsch|faux|falso|onwaar|no?|0)$/i.test(cell('visible')))
      return leaveOut('hidden');
    const field = cell('time');
    if (MISSING.test(field)) return leaveOut('incomplete');

    const [longitude, latitude] = (['longitude', 'latitude'] as const).map((column) => {
      // No angle has thousands, so a comma in one is its decimal mark.
      const value = valueOf(cell(column), cell(column).includes(',') ? 'comma' : 'point');
      if (value !== null && !(Math.abs(value) > (column === 'latitude' ? 90 : 360))) return value;
      throw fault(at, `"${cell(column)}" is not a ${column} in decimal degrees`);
    });
    if (Number.isNaN(longitude + latitude)) return leaveOut('incomplete');

    const times = readingsOf(field);
    if (times.every(Number.isNaN)) throw fault(at, complaintAbout(field));
    if (times[0] !== times[1]) twofold ??= { field, at };
    times.forEach((time, order) => {
      if (Number.isNaN(time)) against[order] ??= { field, at };
      readings[order].push(time);
    });
    const [individual, tag] = [cell('individual'), cell('tag')];
    const name = !/^(NA)?$/.test(individual) ? individual : tag ? `tag ${tag}` : lone;
    if (!names.has(name)) names.set(name, names.size);
    owners.push(names.get(name) ?? 0);
    longitudes.push(Math.abs(longitude) < 180 ? longitude : nearMeridian(longitude));
    latitudes.push(latitude);
  }

  let next = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.length > 0)
        throw fault(next, 'a quoted field is not closed. The file may be cut short');
      take(
        data.map((field) => field.trim()),
        next,
      );
      next = meta.cursor;
    },
  });

  const [notDayFirst, notMonthFirst] = against;
  if (notDayFirst && notMonthFirst) {
    throw fault(
      notDayFirst.at,
      `"${notDayFirst.field}" has the month first, and "${notMonthFirst.field}" the day. ${ISO_ADVICE}`,
    );
  }
  if (twofold && !notDayFirst && !notMonthFirst) {
    throw fault(
      twofold.at,
      `"${twofold.field}" may have the day or the month first, and no other date settles it. ${ISO_ADVICE}`,
    );
  }
  const { hidden, incomplete } = leftOut;
  return {
    names: [...names.keys()],
    owners: owners.copy(),
    times: readings[notDayFirst ? 1 : 0].copy(),
    longitudes: longitudes.copy(),
    latitudes: latitudes.copy(),
    notes: [
      ...(hidden ? [`Left out: ${counted(hidden, 'row')} marked as not visible.`] : []),
      ...(incomplete ? [`Left out: ${counted(incomplete, 'row')} with no place or time.`] : []),
    ],
  };
}

/** The place of each column, or −1. */
function columnsOf(headings: string[]): Record<Column, number> {
  const plain = headings.map(plainHeading);
  const find = (column: Column) =>
    HEADINGS[column].map((name) => plain.indexOf(name)).find((place) => place >= 0) ?? -1;
  const columns = Object.fromEntries(
    (Object.keys(HEADINGS) as Column[]).map((column) => [column, find(column)]),
  ) as Record<Column, number>;
  if (columns.longitude < 0) throw new InputError('it has no column location-long');
  if (columns.time < 0 || (plain[columns.time] === 'date' && plain.includes('time')))
    throw new InputError('it has no column timestamp, with both the date and the time of a fix');
  return columns;
}

function complaintAbout(field: string): string {
  // Excel shows a time that has milliseconds as minutes and seconds, and saves what it shows.
  return /^\d\d:\d\d[.,]\d$/.test(field)
    ? `"${field}" has lost its date and hour, as when a spreadsheet saves it. Use the file that Movebank gave`
    : `"${field}" is not a date and time. ${ISO_ADVICE}`;
}
