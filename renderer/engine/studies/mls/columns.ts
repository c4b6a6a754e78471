import { InputError } from '../../errors.ts';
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

const LONGITUDE = /^(location|decimal)?(lon|lng|long|longitude)(deg\w*|dd|wgs84)?$/;
const LATITUDE = /^(location|decimal)?(lat|latitude)(deg\w*|dd|wgs84)?$/;
/** For each axis, the likeliest name first. */
const AXIS_NAMES = [
  [
    /^x$/,
    /^((coords?|point|utm|pos)x|x(loc\w*|coord\w*|pos\w*|utm|m|km|ft|1)|(utm)?east(ing)?|utme)$/,
    LONGITUDE,
  ],
  [
    /^y$/,
    /^((coords?|point|utm|pos)y|y(loc\w*|coord\w*|pos\w*|utm|m|km|ft|1)|(utm)?north(ing)?|utmn)$/,
    LATITUDE,
  ],
  [
    /^z$/,
    /^((coords?|point|pos)z|z(loc\w*|coord\w*|pos\w*|m|ft)|elev(ation)?|height|alt(itude)?|depth|rl)$/,
  ],
];
const NAMES_SHOWN = 30;

/** Without its case, its marks, or a unit in brackets. */
const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/(?<=\S)\s*[([].*/, '')
    .replace(/[^\p{L}\d]/gu, '');
const firstWord = (name: string) => plain(name.trim().split(/[\s,]/)[0]);

function where({ columns }: PointsInfo, test: (name: string) => boolean): number[] {
  return [...columns.keys()].filter((place) => test(columns[place].name));
}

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
  return tests.map((test) => where(table, test)).find(({ length }) => length > 0) ?? [];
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

/** The one column with a usual name for this axis, if there is one. */
export function usualColumn(table: PointsInfo, axis: number): number | undefined {
  for (const pattern of AXIS_NAMES[axis]) {
    const found = where(table, (name) =>
      [plain, firstWord].some((read) => pattern.test(read(name))),
    );
    if (found.length > 0) return found.length === 1 ? found[0] : undefined;
  }
  return undefined;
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

function usualValue(table: PointsInfo, axes: number[]): number {
  const others = valueColumns(table, axes);
  const isScan = /^(la[sz]|ply)/i.test(table.source.format);
  const named = others.find(
    (place) => plain(table.columns[place].name) === (isScan ? 'z' : 'value'),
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

function isNamed({ columns }: PointsInfo, place: number, pattern: RegExp): boolean {
  return [plain, firstWord].some((read) => pattern.test(read(columns[place].name)));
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
  const areNamed = (east: number, north: number) =>
    coordinates !== 'plane' && isNamed(table, east, LONGITUDE) && isNamed(table, north, LATITUDE);
  if (areNamed(axes[1], axes[0])) {
    [axes[0], axes[1]] = [axes[1], axes[0]];
    notes.push('The longitude is taken as x, and the latitude as y.');
  }
  const inDegrees =
    coordinates === 'auto'
      ? areNamed(axes[0], axes[1]) || table.reference?.unit === 'degrees'
      : coordinates === 'degrees';
  const values = value === undefined ? [usualValue(table, axes)] : columnsOf(table, value);
  if (values.length === 0) throw refusal(table, `name a column of values. ${listing(table)}`);
  checkNumbers(table, [...axes, ...values]);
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
  const sole = (found: number[]) => (found.length === 1 ? found[0] : undefined);
  const onGlobe = [LONGITUDE, LATITUDE].map((pattern) =>
    sole([...queries.columns.keys()].filter((place) => isNamed(queries, place, pattern))),
  );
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
