import { InputError } from '../../errors.ts';
import {
  coverageFacts,
  describeCoverage,
  describeTimes,
  describeWeather,
  fileFact,
  weatherFacts,
} from '../../models/weather-facts.ts';
import { formatCell } from '../../wording.ts';
import { assemble } from './assembly.ts';
import { extentOf, timesOf } from './choice.ts';
import type { FiledVariable } from './variable.ts';
import type { WeatherFiles } from './weather-files.ts';

// What `inspect` says of weather files, which need not be enough to fly in.

class Tally {
  missing = 0;
  #count = 0;
  #sum = 0;
  #min = Infinity;
  #max = -Infinity;

  add(values: Float32Array): void {
    let [sum, min, max, missing] = [0, this.#min, this.#max, 0];
    for (let node = 0; node < values.length; node++) {
      const value = values[node];
      if (Number.isNaN(value)) missing++;
      else sum += value;
      if (value < min) min = value;
      if (value > max) max = value;
    }
    [this.#min, this.#max] = [min, max];
    this.#sum += sum;
    this.#count += values.length - missing;
    this.missing += missing;
  }

  static over(tallies: Tally[]) {
    const total = (part: (tally: Tally) => number) =>
      tallies.reduce((sum, own) => sum + part(own), 0);
    const count = total((own) => own.#count);
    const orNull = (value: number) => (count > 0 ? value : null);
    return {
      missing: total((own) => own.missing),
      min: orNull(Math.min(...tallies.map((own) => own.#min))),
      max: orNull(Math.max(...tallies.map((own) => own.#max))),
      mean: orNull(total((own) => own.#sum) / count),
    };
  }
}

/** Above this many values, the statistics are left to `--json`, so that a first look is quick. */
const MAX_GLANCED_VALUES = 2e8;

export async function surveyWeather(files: WeatherFiles, isThorough: boolean) {
  const { source, variables: all } = files;
  const values = all.reduce(
    (sum, { times, vertical, grid }) =>
      sum + times.length * vertical.levels.length * grid.x.length * grid.y.length,
    0,
  );
  const isMeasured = isThorough || values <= MAX_GLANCED_VALUES;
  const groups = Map.groupBy(all, (own) =>
    JSON.stringify([own.name, own.vertical.kind, own.units, own.refusal]),
  );
  const variables = [];
  for (const parts of groups.values()) variables.push(await describeVariable(parts, isMeasured));
  const table = [
    ['Variable', 'Unit', 'Levels', ...(isMeasured ? ['Missing', 'Min', 'Max', 'Mean'] : [])],
    ...variables.map(({ name, units, vertical, levels, missing, min, max, mean }) => [
      name,
      units ?? '–',
      levelWords(vertical, levels),
      ...(isMeasured ? [missing, min, max, mean].map((value) => formatCell(value ?? null)) : []),
    ]),
  ];

  try {
    const weather = await assemble(files);
    const description = { ...describeWeather(weather), variables };
    return { description, facts: weatherFacts(weather), table, notes: weather.notes };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const extent = extentOf(all);
    const coverage = extent && describeCoverage(extent.grid, extent.times);
    const { notes } = files;
    return {
      description: {
        kind: 'weather',
        ...source,
        ...coverage,
        fields: [],
        problem: error.message,
        notes,
        variables,
      },
      facts: [fileFact(source), ...(extent ? coverageFacts(extent.grid, extent.times) : [])],
      table,
      notes: [...notes, error.message],
    };
  }
}

/** Over every time and level as stored, unweighted, and in its own unit. */
async function describeVariable(parts: FiledVariable[], isMeasured: boolean) {
  const [{ name, standardName, longName, units, vertical, refusal }] = parts;
  const levels = [...new Set(parts.flatMap((own): (number | null)[] => own.vertical.levels))];
  const tallies = levels.map(() => new Tally());
  const isRead = isMeasured && !refusal;
  for (const part of isRead ? parts : []) {
    for (const time of part.times.keys()) {
      for (const [place, level] of part.vertical.levels.entries())
        tallies[levels.indexOf(level)].add(await part.read(time, place));
    }
  }
  const times = timesOf(parts);
  const statistics: Partial<ReturnType<typeof Tally.over>> = isRead ? Tally.over(tallies) : {};
  return {
    name,
    standardName,
    longName,
    units,
    files: [...new Set(parts.map(({ file }) => file))],
    times: times.length > 0 ? describeTimes(times) : null,
    vertical: vertical.kind,
    levels,
    ...statistics,
    byLevel:
      isRead && levels.length > 1
        ? levels.map((level, own) => ({ level, ...Tally.over([tallies[own]]) }))
        : undefined,
    problem: refusal,
  };
}

function levelWords(kind: FiledVariable['vertical']['kind'], levels: (number | null)[]): string {
  if (kind === 'none') return '–';
  if (kind === 'other') return `${levels.length} other`;
  const unit = kind === 'pressure' ? 'hPa' : 'm';
  const [low, high] = [Math.min, Math.max].map((pick) => pick(...levels.map(Number)));
  return levels.length > 1 ? `${levels.length}, ${low} to ${high} ${unit}` : `${low} ${unit}`;
}
