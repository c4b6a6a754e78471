import { InputError } from '../../errors.ts';
import { FIELD_TITLES } from '../../models/weather-facts.ts';
import {
  coverageOf,
  FIELD_NAMES,
  usualLevel,
  type FieldName,
  type Weather,
} from '../../models/weather-model.ts';
import { formatTime, gapsIn } from '../../weather/time.ts';
import { counted, formatNumber } from '../../wording.ts';
import {
  chooseSources,
  readingOption,
  timesOf,
  variablesOf,
  type Choice,
  type Source,
} from './choice.ts';
import { rainSeries } from './rain-series.ts';
import { piecesByTime, sampled, seriesOf, unitOf, type Sampled, type Series } from './series.ts';
import { SharedGrid } from './shared-grid.ts';
import { hectopascalsIn } from './units.ts';
import type { FiledVariable } from './variable.ts';
import type { WeatherFiles } from './weather-files.ts';
import { windReader } from './wind-series.ts';

/** Every time is in the model's description, which a project reads whole and often. */
const MAX_TIMES = 100_000;
/** In hPa: wide of any weather, but narrow enough to catch a wrong unit. */
const [LEAST_PRESSURE, MOST_PRESSURE] = [500, 1500];

/** Brings the variables of some files on to the grid and the times of their flight wind. */
export async function assemble(files: WeatherFiles): Promise<Weather> {
  const { name, source } = files;
  const { options } = source;
  const notes = [...files.notes];
  const choice = chooseSources(files.variables, options, notes);
  const offered = [...new Set(choice.u.map(({ level }) => level))].sort(
    (a, b) => (b ?? 0) - (a ?? 0),
  );
  const usual = usualLevel({ levels: offered });
  const at = (sources: Source[], level: number | null) =>
    sources.filter((own) => own.level === level);
  const [us, vs] = [choice.u, choice.v].map((own) => variablesOf(at(own, offered[usual])));
  if (timesOf(us).length > MAX_TIMES) {
    throw new InputError(
      `The wind has more than the limit of ${formatNumber(MAX_TIMES)} times. Give fewer files, or ` +
        'cut out a season with: cdo seldate,FROM,TO IN.nc OUT.nc.',
    );
  }
  const shared = new SharedGrid(us, notes);
  const { grid } = shared;
  for (const sources of Object.values(choice)) shared.admit(variablesOf(sources), notes);
  const covering = (times: number[]) => coverageOf({ grid, times });

  const windOf = windReader(shared, options);
  const winds = offered.map((level) => windOf(at(choice.u, level), at(choice.v, level)));
  let { times } = winds[usual][0];
  if (times.length === 0) {
    throw new InputError(
      `The wind's components have no time in common. The eastward one covers ${covering(timesOf(us))}, ` +
        `and the northward one ${periodOf(timesOf(vs))}.`,
    );
  }
  const unpaired = timesOf([...us, ...vs]).length - times.length;
  if (unpaired > 0)
    notes.push(`Left out, for lack of one wind component: ${counted(unpaired, 'time')}.`);

  const others = await otherSeries(choice, shared, windOf, files, notes);
  const surface = new Map<FieldName, Sampled>();
  for (const [field, series] of others) {
    const own = sampled(series);
    const covered = times.filter((time) => own.covers(time));
    if (covered.length === 0) {
      throw new InputError(
        `The ${FIELD_TITLES[field]} is ${periodOf(timesOf(variablesOf(choice[field] ?? [])))}, and the rest covers ` +
          `${covering(times)}. Give files of the same dates, or leave it out with ` +
          `${readingOption(`${field}Variable`)} none.`,
      );
    }
    const lost = times.length - covered.length;
    if (lost > 0)
      notes.push(`Left out, for lack of ${FIELD_TITLES[field]}: ${counted(lost, 'time')}.`);
    times = covered;
    surface.set(field, own);
  }

  const aloft = winds
    .map((pair, own) => ({ level: offered[own], wind: pair.map(sampled) }))
    .filter(({ wind }) => times.every((time) => wind[0].covers(time)));
  const partial = offered.filter((level) => !aloft.some((own) => own.level === level));
  if (partial.length > 0)
    notes.push(`Left out, for lack of some times: ${partial.join(', ')} hPa.`);
  const gaps = gapsIn(times);
  if (gaps.length > 0) {
    const [from, to] = gaps[0].map(formatTime);
    const which = gaps.length > 1 ? `${counted(gaps.length, 'gap')}, the first` : 'a gap';
    notes.push(`The times have ${which} from ${from} to ${to} UTC.`);
  }

  const fields = FIELD_NAMES.filter((field) => choice[field]);
  return {
    kind: 'weather',
    name,
    source,
    notes: [...new Set(notes)],
    grid,
    times,
    levels: choice.u[0].kind === 'pressure' ? aloft.map(({ level }) => level) : [null],
    fields,
    readFrom: Object.fromEntries(fields.map((field) => [field, originOf(choice[field] ?? [])])),
    frame: (field, time, level = 0) =>
      (surface.get(field) ?? aloft[level].wind[['u', 'v'].indexOf(field)]).at(times[time]),
  };
}

async function otherSeries(
  { u10, v10, rain, pressure }: Choice,
  shared: SharedGrid,
  windOf: ReturnType<typeof windReader>,
  { source: { options } }: WeatherFiles,
  notes: string[],
): Promise<[FieldName, Series][]> {
  const found: [FieldName, Series][] = [];
  if (u10 && v10) {
    const [east, north] = windOf(u10, v10);
    found.push(['u10', east], ['v10', north]);
  }
  if (rain) found.push(['rain', await rainSeries(rain, shared, options, notes)]);
  if (pressure) {
    const factorOf = (own: FiledVariable) =>
      unitOf(own, 'pressureUnits', options.pressureUnits, hectopascalsIn);
    // One variable of each unit is looked at, since files are often labelled with the wrong one.
    for (const [variable] of Map.groupBy(variablesOf(pressure), factorOf).values()) {
      const value = (await variable.read(0, 0)).find(Number.isFinite) ?? NaN;
      if (
        value * factorOf(variable) < LEAST_PRESSURE ||
        value * factorOf(variable) > MOST_PRESSURE
      ) {
        throw new InputError(
          `${variable.file}: ${variable.name} has values like ${formatNumber(value)}, which is no ` +
            `sea-level pressure in ${options.pressureUnits ?? variable.units ?? ''}. Give its unit with ` +
            `${readingOption('pressureUnits')}: Pa, hPa or kPa.`,
        );
      }
    }
    found.push(['pressure', seriesOf(piecesByTime(pressure, factorOf), shared)]);
  }
  return found;
}

function periodOf(times: number[]): string {
  return `from ${formatTime(times[0])} to ${formatTime(times[times.length - 1])} UTC`;
}

function originOf(sources: Source[]): string {
  const words = variablesOf(sources).map(({ name, units }) =>
    units ? `${name} (${units})` : name,
  );
  return [...new Set(words)].join(', ');
}
