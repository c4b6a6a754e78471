import { InputError } from '../../errors.ts';
import { counted } from '../../wording.ts';
import type { SeekableFile } from '../seekable-file.ts';
import type { StoredGrid, Variable, Vertical, WeatherFile } from '../weather/variable.ts';
import { edition1Field } from './edition1.ts';
import { edition2Fields } from './edition2.ts';
import { decode, type Field, type Level } from './field.ts';
import { storedGrid, type Layout } from './grids.ts';
import { Messages } from './messages.ts';
import { memberName, quantityOf } from './parameters.ts';
import { ensembleRefusal, refusalOf, type Obstacle } from './refusals.ts';

const MAX_FIELDS = 2 ** 21;
const MAX_GRIDS = 16;

/** Indexes a file by its headers alone. A field is read and decoded when it is asked for. */
export function readGrib(file: SeekableFile): WeatherFile {
  const { fields, skipped } = indexOf(file);
  const grids = new Map<string, StoredGrid>();
  const gridOf = (layout: Layout) => {
    const key = JSON.stringify(layout);
    const grid = grids.get(key) ?? storedGrid(layout);
    if (grids.set(key, grid).size > MAX_GRIDS)
      throw new InputError(`it has more than the limit of ${MAX_GRIDS} different grids`);
    return grid;
  };

  const series = groupsOf(fields, (field) => {
    const { name, units } = quantityOf(field);
    return [name, units, verticalOf(field.level), field.layout];
  });
  const variables = series.flatMap((all) => {
    const members = [...new Set(all.flatMap(({ member }) => member ?? []))];
    const times = groupsOf(all, ({ time }) => time).map((rivals) => rivals.reduce(preferred));
    return groupsOf(times, ({ since }) => since === null).map((part) =>
      variableOf(file, part, members, gridOf),
    );
  });

  const notes = [];
  if (skipped > 0)
    notes.push(`Passed over: ${counted(skipped, 'field')} of other kinds, such as probabilities.`);
  const overlap = (all: Field[]) =>
    groupsOf(all, ({ time }) => time).some((same) =>
      same.some(({ issued }) => issued !== same[0].issued),
    );
  if (series.some(overlap)) notes.push('Where forecasts overlap in time, the latest is used.');
  const editions = [...new Set(fields.map(({ edition }) => edition))].sort();
  return { format: `GRIB ${editions.join(' and ')}`, variables, notes };
}

function indexOf(file: SeekableFile): { fields: Field[]; skipped: number } {
  const messages = new Messages(file);
  const fields: Field[] = [];
  let skipped = 0;
  for (let edition = messages.next(); edition; edition = messages.next()) {
    for (const field of edition === 1 ? [edition1Field(messages)] : edition2Fields(messages)) {
      if (!field) skipped++;
      else if (fields.push(field) > MAX_FIELDS)
        throw new InputError(`it has more than the limit of ${counted(MAX_FIELDS, 'field')}`);
    }
  }
  if (fields.length === 0) throw new InputError('it has no GRIB message with a field of weather');
  return { fields, skipped };
}

function groupsOf(fields: Field[], keyOf: (field: Field) => unknown): Field[][] {
  return [...Map.groupBy(fields, (field) => JSON.stringify(keyOf(field))).values()];
}

/** Of two for one time: a period that is not empty, then the latest forecast, then the shortest period. */
function preferred(a: Field, b: Field): Field {
  const isEmpty = ({ since, time }: Field) => Number(since === time);
  const start = ({ since, time }: Field) => since ?? time;
  return (isEmpty(a) - isEmpty(b) || b.issued - a.issued || start(b) - start(a)) > 0 ? b : a;
}

function verticalOf({ kind, value }: Level): Vertical {
  return kind === 'surface' || kind === 'sea'
    ? { kind: 'none', levels: [null] }
    : { kind, levels: [value] };
}

function variableOf(
  file: SeekableFile,
  fields: Field[],
  members: string[],
  gridOf: (layout: Layout) => StoredGrid,
): Variable {
  const [{ layout, level, since, edition }] = fields;
  const { name, longName, standardName, units } = quantityOf(fields[0]);
  const isLaidOut = !('obstacle' in layout);
  const refusalFor = (cause: Obstacle) => refusalOf(name, file.name, edition, cause);
  const cause = [layout, ...fields.map(({ packing }) => packing)].find(
    (part) => 'obstacle' in part,
  );
  return {
    name: members.length === 1 ? memberName(name, members[0]) : name,
    longName,
    standardName,
    units,
    times: fields.map(({ time }) => time),
    periodStarts: since === null ? null : fields.map(({ since, time }) => since ?? time),
    vertical: verticalOf(level),
    grid: isLaidOut ? gridOf(layout) : { x: [], y: [], lambert: null },
    gridRelative: isLaidOut && layout.kind === 'lambert' && layout.gridRelative,
    refusal:
      members.length > 1 ? ensembleRefusal(name, file.name, members) : cause && refusalFor(cause),
    read: (time) =>
      new Promise((resolve) => {
        const { packing } = fields[time];
        if ('obstacle' in layout) throw new InputError(refusalFor(layout));
        if ('obstacle' in packing) throw new InputError(refusalFor(packing));
        resolve(decode(file, layout, packing));
      }),
  };
}
