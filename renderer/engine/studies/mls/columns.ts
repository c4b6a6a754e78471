import { InputError } from '../../errors.ts';
import {
  bestAmong,
  calledAfter,
  firstWord,
  hintingAt,
  namesDegrees,
  plain,
} from '../../formats/points/axis-names.ts';
import type { PointsInfo } from '../../models/points-model.ts';
import { formatNumber } from '../../wording.ts';
import type { Parameters } from './parameters.ts';

/** Which of a table's columns are what, by their places. */
export interface Mapping {
  /** x, y and perhaps z. */
  axes: number[];
  values: number[];
  inDegrees: boolean;
  notes: string[];
}

const NAMES_SHOWN = 30;

const headingsOf = ({ columns }: PointsInfo) => columns.map(({ name }) => name);
const sole = (found: number[]) => (found.length === 1 ? found[0] : undefined);

const where = (table: PointsInfo, test: (name: string) => boolean) =>
  bestAmong(headingsOf(table), [test]);

function listing({ columns }: PointsInfo): string {
  const names = columns.slice(0, NAMES_SHOWN).map(({ name }, place) => `${place + 1} "${name}"`);
  return `Its columns are ${names.join(', ')}${columns.length > NAMES_SHOWN ? ' …' : ''}.`;
}

const refusal = ({ source }: PointsInfo, message: string) =>
  new InputError(`${source.file}: ${message}`);

/** The columns that best answer to a name, however it is typed. */
function called(table: PointsInfo, wanted: string): number[] {
  const tests = [
    (name: string) => name === wanted,
    (name: string) => name.toLowerCase() === wanted.toLowerCase(),
    (name: string) => plain(wanted) !== '' && plain(name) === plain(wanted),
    (name: string) =>
      plain(wanted) !== '' && !/^\d+$/.test(wanted) && firstWord(name) === plain(wanted),
  ];
  return bestAmong(headingsOf(table), tests);
}

function columnOf(table: PointsInfo, text: string): number {
  const wanted = text.trim();
  const found = called(table, wanted);
  if (found.length === 1) return found[0];
  if (found.length === 0 && /^[1-9]\d*$/.test(wanted) && Number(wanted) <= table.columns.length)
    return Number(wanted) - 1;
  const cause = found.length > 1 ? 'several columns could be' : 'there is no column';
  throw refusal(table, `${cause} "${wanted}". ${listing(table)}`);
}

/** A name may have commas of its own. */
export function columnsOf(table: PointsInfo, text: string): number[] {
  const whole = where(table, (name) => name.toLowerCase() === text.trim().toLowerCase());
  const names = whole.length > 0 ? [text] : text.split(',').filter((name) => name.trim());
  return [...new Set(names.map((name) => columnOf(table, name)))];
}

/** The one column with a usual name for this axis, if there is one. Hints count only for both x and y. */
export function usualColumn(table: PointsInfo, axis: number): number | undefined {
  const headings = headingsOf(table);
  const isCalled = (own: number) => calledAfter(headings, own).length > 0;
  if (axis === 2 || [0, 1].some(isCalled)) return sole(calledAfter(headings, axis));
  const pair = [0, 1].map((own) => sole(hintingAt(headings, own)));
  return pair.includes(undefined) ? undefined : pair[axis];
}

/** Those that hold numbers, and are neither coordinates nor the numbers of the rows. */
export function valueColumns(table: PointsInfo, axes: number[]): number[] {
  const rowNumbers = where(table, (name) =>
    /^(|f?id|no|index|row|unnamed0|identification\w*)$/.test(plain(name)),
  );
  return [...table.columns.keys()].filter(
    (place) => ![...axes, ...rowNumbers].includes(place) && table.columns[place].mean !== null,
  );
}

export const isScan = ({ source }: PointsInfo) => /^(la[sz]|ply)/i.test(source.format);

function usualValue(table: PointsInfo, axes: number[]): number {
  const others = valueColumns(table, axes);
  const named = others.find(
    (place) => plain(table.columns[place].name) === (isScan(table) ? 'z' : 'value'),
  );
  const found = others.length === 1 ? others[0] : named;
  if (found !== undefined) return found;
  throw refusal(table, `say which column holds the values, with --value. ${listing(table)}`);
}

function checkNumbers(table: PointsInfo, places: number[]): void {
  for (const { name, word, mean } of places.map((place) => table.columns[place])) {
    if (word)
      throw refusal(
        table,
        `line ${word.line}: "${word.text}" in column "${name}" is not a number.`,
      );
    if (mean === null) throw refusal(table, `column "${name}" has no numbers.`);
  }
}

function checkDegrees(table: PointsInfo, axes: number[]): void {
  for (const [axis, most] of [360, 90].entries()) {
    const { name, min, max } = table.columns[axes[axis]];
    const [low, high] = [min ?? 0, max ?? 0];
    if (Math.max(-low, high) <= most) continue;
    throw refusal(
      table,
      `column "${name}" runs from ${formatNumber(low)} to ${formatNumber(high)}, which is no ` +
        `${['longitude', 'latitude'][axis]}. Check the columns, or give --coordinates plane.`,
    );
  }
}

export function mappingOf(table: PointsInfo, parameters: Parameters): Mapping {
  const { x, y, z, value, coordinates } = parameters;
  const notes: string[] = [];
  const axes = [x, y, ...(z === undefined ? [] : [z])].map((given, axis) => {
    const place = given === undefined ? usualColumn(table, axis) : columnOf(table, given);
    if (place !== undefined) return place;
    throw refusal(table, `say which columns hold x and y, with --x and --y. ${listing(table)}`);
  });
  if (new Set(axes).size < axes.length)
    throw refusal(table, `each coordinate needs a column of its own. ${listing(table)}`);
  const headings = headingsOf(table);
  const areNamed = (...pair: number[]) =>
    coordinates !== 'plane' && pair.every((place, axis) => namesDegrees(headings[place], axis));
  if (areNamed(axes[1], axes[0])) {
    [axes[0], axes[1]] = [axes[1], axes[0]];
    notes.push('The longitude is taken as x, and the latitude as y.');
  }
  const inDegrees =
    coordinates === 'auto'
      ? areNamed(axes[0], axes[1]) || table.reference?.unit === 'degrees'
      : coordinates === 'degrees';
  checkNumbers(table, axes);
  const isGuess = (given: string | undefined, axis: number) =>
    given === undefined && plain(headings[axes[axis]]) !== 'xy'[axis];
  if ([x, y].some(isGuess) && !areNamed(axes[0], axes[1]))
    notes.push(`x is "${headings[axes[0]]}", and y is "${headings[axes[1]]}".`);
  const values = value === undefined ? [usualValue(table, axes)] : columnsOf(table, value);
  if (values.length === 0) throw refusal(table, `name a column of values. ${listing(table)}`);
  checkNumbers(table, values);
  if (inDegrees) checkDegrees(table, axes);
  return { axes, values, inDegrees, notes };
}

/** The columns of the queries that answer to the points' coordinates. */
export function queryAxesOf(
  queries: PointsInfo,
  points: PointsInfo,
  { axes, inDegrees }: Mapping,
  given?: string,
): number[] {
  const names = axes.map((place) => points.columns[place].name);
  const isNumbered = ({ columns }: PointsInfo) => columns.every(({ name }) => /^\d+$/.test(name));
  const onGlobe = [0, 1].map((axis) => sole(where(queries, (name) => namesDegrees(name, axis))));
  const usual = axes.map((_, axis) => usualColumn(queries, axis));
  const guesses = [
    !isNumbered(points) && names.map((name) => sole(called(queries, name))),
    inDegrees && onGlobe.concat(usual.slice(2)),
    // Degrees are no answer to metres.
    (inDegrees || usual[0] !== onGlobe[0]) && usual,
    queries.columns.length === axes.length && onGlobe.includes(undefined) && [...axes.keys()],
    isNumbered(queries) && queries.columns.length === points.columns.length && axes,
  ];
  const found = given
    ? columnsOf(queries, given)
    : guesses.find((guess): guess is number[] => guess && !guess.includes(undefined));
  if (queries.columns.length < axes.length)
    throw refusal(queries, `a fit in 3D needs x, y and z for each query. ${listing(queries)}`);
  if (found?.length !== axes.length) {
    throw refusal(
      queries,
      `say which columns answer to the points' "${names.join('", "')}", with --query-columns. ${listing(queries)}`,
    );
  }
  checkNumbers(queries, found);
  if (inDegrees) checkDegrees(queries, found);
  return found;
}

/** Names that are safe as headings and in files: letters, digits and hyphens, and no two alike. */
export function safeNames(names: string[]): string[] {
  const taken = new Set(['x', 'y', 'z', 'node', 'nearest']);
  return names.map((name) => {
    const words =
      name
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .match(/[a-z\d]+/gi) ?? [];
    let safe = words.join('-').slice(0, 40);
    if (!/^[a-z]/i.test(safe)) safe = `column-${safe}`;
    while (taken.has(safe.toLowerCase())) safe += '-value';
    taken.add(safe.toLowerCase());
    return safe;
  });
}
