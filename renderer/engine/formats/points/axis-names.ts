const LONGITUDE = /^(location|decimal)?(lon|lng|long|longitude)(deg\w*|dd|wgs84)?$/;
const LATITUDE = /^(location|decimal)?(lat|latitude)(deg\w*|dd|wgs84)?$/;
/** For each axis, the likeliest name first. */
const NAMES = [
  [
    /^x$/,
    /^((coords?|point|utm|pos)x|x(loc\w*|coord\w*|pos\w*|collar|utm|m|km|ft)|(utm)?east(ings?)?|utme)$/,
    LONGITUDE,
  ],
  [
    /^y$/,
    /^((coords?|point|utm|pos)y|y(loc\w*|coord\w*|pos\w*|collar|utm|m|km|ft)|(utm)?north(ings?)?|utmn)$/,
    LATITUDE,
  ],
  [
    /^z$/,
    /^((coords?|point|pos)z|z(loc\w*|coord\w*|pos\w*|collar)?|elev(ation)?|height|alt(itude)?|depth|rl)(m|ft)?$/,
  ],
];
/** N may be nitrogen, so these are for pairs only. */
const INITIALS = [/^(e|x1)$/, /^(n|y1|x2)$/];
const MOST_WORDS = 4;

/** Without its case, its marks, or a unit in brackets. */
export const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/(?<=\S)\s*[([].*/, '')
    .replace(/[^\p{L}\d]/gu, '');
export const firstWord = (name: string) => plain(name.trim().split(/[\s,]/)[0]);

const isCalled = (heading: string, name: RegExp) =>
  [plain, firstWord].some((read) => name.test(read(heading)));

function mentions(heading: string, name: RegExp): boolean {
  const words = heading.toLowerCase().split(/[^a-z\d]+/);
  return words.length <= MOST_WORDS && words.some((word) => name.test(word));
}

/** The places of the headings that pass the first of some tests that any does. */
export function bestAmong(headings: string[], tests: ((heading: string) => boolean)[]): number[] {
  const passing = tests.map((test) => [...headings.keys()].filter((at) => test(headings[at])));
  return passing.find(({ length }) => length > 0) ?? [];
}

/** The columns that are called by a usual name of this axis. */
export function calledAfter(headings: string[], axis: number): number[] {
  return bestAmong(
    headings,
    NAMES[axis].map((name) => (heading) => isCalled(heading, name)),
  );
}

/** The columns that only have such a name as a word, as `collar_x` does, or that have an initial. */
export function hintingAt(headings: string[], axis: number): number[] {
  return bestAmong(
    headings,
    [...NAMES[axis], INITIALS[axis]].map((name) => (heading) => mentions(heading, name)),
  );
}

/** Whether a heading names the longitude, for axis 0, or the latitude. */
export function namesDegrees(heading: string, axis: number): boolean {
  return [isCalled, mentions].some((test) => test(heading, [LONGITUDE, LATITUDE][axis]));
}

/** The columns whose headings name x and y, with −1 for one that is not named. */
export function axesIn(headings: string[]): number[] {
  return [0, 1].map(
    (axis) => calledAfter(headings, axis).at(0) ?? hintingAt(headings, axis).at(0) ?? -1,
  );
}

export function namesAxes(headings: string[]): boolean {
  const [x, y] = axesIn(headings);
  return x >= 0 && y >= 0 && x !== y;
}
