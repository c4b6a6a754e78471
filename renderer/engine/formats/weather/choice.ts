import { InputError } from '../../errors.ts';
import { flagOf, type ReadOptions } from '../../models/origin.ts';
import { FIELD_TITLES } from '../../models/weather-facts.ts';
import { coverageOf, type FieldName } from '../../models/weather-model.ts';
import { meaningOf, windLevelsOf, type Quantity } from './names.ts';
import { evenGridOf } from './regrid.ts';
import type { FiledVariable, Vertical } from './variable.ts';

// Which variables give which fields.

/** One level of a variable. */
export interface Source {
  variable: FiledVariable;
  kind: Vertical['kind'];
  level: number | null;
  /** Of the level, among the variable's own. */
  place: number;
}

export type Choice = Partial<Record<FieldName, Source[]>> & Record<'u' | 'v', Source[]>;

const QUANTITIES: Record<FieldName, Quantity> = {
  u: 'eastward',
  v: 'northward',
  u10: 'eastward',
  v10: 'northward',
  rain: 'rain',
  pressure: 'pressure',
};
/** In hPa. Few migrants fly higher. */
const HIGHEST_LEVEL = 500;
const NAMES_SHOWN = 20;

const sentence = new Intl.ListFormat('en-GB');
const optionOf = (field: FieldName) => `${field}Variable` as const;

/** The words by which the window knows to offer its dialog. */
export function readingOption(key: keyof ReadOptions): string {
  return `the reading option ${flagOf(key)}`;
}

export function namesOf(variables: FiledVariable[], key: 'name' | 'file' = 'name'): string {
  const names = [...new Set(variables.map((variable) => variable[key]))];
  const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more`] : [];
  return sentence.format([...names.slice(0, NAMES_SHOWN), ...more]);
}

export const variablesOf = (sources: Source[]) => [...new Set(sources.map((own) => own.variable))];

export function timesOf(variables: FiledVariable[]): number[] {
  return [...new Set(variables.flatMap(({ times }) => times))].sort((a, b) => a - b);
}

export function chooseSources(all: FiledVariable[], options: ReadOptions, notes: string[]): Choice {
  const candidates = (field: FieldName) => candidatesFor(field, all, options);
  const choice: Choice = flightWind(all, candidates('u'), candidates('v'), options, notes);

  const [u10, v10] = (['u10', 'v10'] as const).map((field) => {
    const found = candidates(field);
    const atTen = found.filter(({ kind, level }) => kind === 'height' && level === 10);
    return settled(field, atTen.length > 0 || !options[optionOf(field)] ? atTen : found);
  });
  if (u10.length > 0 && v10.length > 0) Object.assign(choice, { u10, v10 });
  else if (u10.length + v10.length > 0)
    notes.push(
      `The 10 m wind is left out, as it has only ${namesOf(variablesOf([...u10, ...v10]))}.`,
    );

  // An analysis may carry the accumulation over no time at all.
  const isEmpty = ({ variable: { periodStarts, times, units } }: Source) =>
    !/-1|\//.test(units ?? '') && periodStarts?.every((start, own) => start >= times[own]);
  const rains = candidates('rain');
  const rain = settled(
    'rain',
    rains.filter((source) => !isEmpty(source)),
  );
  if (rain.length > 0) choice.rain = rain;
  else if (rains.length > 0)
    notes.push(`There is no rain, as ${namesOf(variablesOf(rains))} is a sum over no time.`);

  const isAtSurface = (variable: FiledVariable) =>
    meaningOf(variable)?.quantity === 'surface pressure';
  const pressure = settled('pressure', candidates('pressure'));
  if (variablesOf(pressure).some(isAtSurface)) {
    throw new InputError(
      `${namesOf(variablesOf(pressure))} is pressure at the surface, which falls with the height of ` +
        'the ground. The rules need pressure at sea level, such as msl in ERA5.',
    );
  }
  if (pressure.length > 0) choice.pressure = pressure;
  else if (all.some(isAtSurface) && !options.pressureVariable) {
    notes.push(
      `${namesOf(all.filter(isAtSurface))} is surface pressure, not sea-level pressure, and is not used.`,
    );
  }

  const used = new Set(variablesOf(Object.values(choice).flat()));
  for (const { file, refusal } of all.filter(
    (own) => own.refusal && !used.has(own) && meaningOf(own),
  ))
    notes.push(`${file}: ${refusal ?? ''}.`);
  // Such as a month whose wind names no level, beside months on pressure levels.
  const idle = [...Map.groupBy(all, ({ file }) => file).values()].filter(
    (own) => !own.some((variable) => used.has(variable)) && !own.every(isAtSurface),
  );
  if (idle.length > 0) notes.push(`Nothing is taken from ${namesOf(idle.flat(), 'file')}.`);
  return choice;
}

function candidatesFor(field: FieldName, all: FiledVariable[], options: ReadOptions): Source[] {
  const asked = options[optionOf(field)];
  if (asked?.toLowerCase() === 'none') return [];
  const variables =
    asked?.split(/\s*,\s*/).flatMap((name) => {
      const exact = all.filter((variable) => variable.name === name);
      const found =
        exact.length > 0
          ? exact
          : all.filter((own) => own.name.toLowerCase() === name.toLowerCase());
      if (found.length > 0) return found;
      throw new InputError(
        `There is no variable "${name}" for ${readingOption(optionOf(field))}. The data has ${namesOf(all)}.`,
      );
    }) ?? all.filter((variable) => meaningOf(variable)?.quantity === QUANTITIES[field]);
  return variables.flatMap((variable) => {
    const isWind = field !== 'rain' && field !== 'pressure';
    const { kind, levels } = isWind ? windLevelsOf(variable) : variable.vertical;
    // Rain and pressure have one level, so one with many is something else of the same name.
    if (!isWind && !asked && levels.length > 1) return [];
    return levels.map((level, place) => ({ variable, kind, level, place }));
  });
}

/** Pressure levels, or else an unnamed level, or else the highest above the ground. */
function flightWind(
  all: FiledVariable[],
  us: Source[],
  vs: Source[],
  options: ReadOptions,
  notes: string[],
): Pick<Choice, 'u' | 'v'> {
  const kinds: Vertical['kind'][] = ['pressure', 'none', 'height', 'other'];
  const kind = kinds.find((own) => [...us, ...vs].some((source) => source.kind === own));
  const [east, north] = [us, vs].map((found) => found.filter((source) => source.kind === kind));
  for (const { file, refusal } of variablesOf([...east, ...north]))
    if (refusal && kind !== 'pressure') throw new InputError(`${file}: ${refusal}.`);
  if (east.length === 0 || north.length === 0) throw missingWind(all, east, north);

  const levelsIn = (sources: Source[]) =>
    [...new Set(sources.map(({ level }) => level))].sort((a, b) => (b ?? 0) - (a ?? 0));
  const shared = levelsIn(east).filter((level) => north.some((source) => source.level === level));
  const unit = kind === 'pressure' ? ' hPa' : kind === 'height' ? ' m' : '';
  if (shared.length === 0) {
    throw new InputError(
      `The eastward wind is at ${levelsIn(east).join(', ')}${unit}, and the northward wind at ` +
        `${levelsIn(north).join(', ')}${unit}. Both are needed at one level.`,
    );
  }
  if (kind === 'other' && shared.length > 1) {
    throw new InputError(
      `The wind has ${shared.length} levels that are not pressure levels. Download it on ` +
        'pressure levels, or keep one level with: cdo sellevidx,N IN.nc OUT.nc.',
    );
  }
  const { keepLevels } = options;
  const absent =
    keepLevels?.filter((level) => kind !== 'pressure' || !shared.includes(level)) ?? [];
  if (absent.length > 0) {
    const has =
      kind === 'pressure' ? `It is at ${shared.join(', ')} hPa` : 'It has no pressure levels';
    throw new InputError(
      `There is no wind at ${absent.join(', ')} hPa for ${readingOption('keepLevels')}. ${has}.`,
    );
  }
  const low = shared.filter((level) => (level ?? 0) >= HIGHEST_LEVEL);
  const kept = kind !== 'pressure' ? [shared[0]] : (keepLevels ?? (low.length > 0 ? low : shared));
  if (kind === 'height')
    notes.push(`There is no wind aloft, so birds fly in that at ${shared[0] ?? ''} m.`);
  const [u, v] = [east, north].map((found, own) =>
    settled(
      own === 0 ? 'u' : 'v',
      found.filter(({ level }) => kept.includes(level)),
    ),
  );
  return { u, v };
}

function missingWind(all: FiledVariable[], east: Source[], north: Source[]): InputError {
  const missing = (['u', 'v'] as const).filter((_, own) => [east, north][own].length === 0);
  const present = variablesOf([...east, ...north]);
  const beside = present.length > 0 ? ` to go with ${namesOf(present)}` : '';
  const what = missing.length > 1 ? 'wind' : `${FIELD_TITLES[missing[0]]} (${missing[0]})${beside}`;
  const coverage = extentOf(present.length > 0 ? present : all);
  const flags = missing.map((field) => flagOf(optionOf(field))).join(' and ');
  return new InputError(
    `The weather has no ${what}. It has ${namesOf(all)}` +
      `${coverage ? `, and covers ${coverageOf(coverage)}` : ''}. Add the file that holds it, or ` +
      `name the variable with the reading option ${flags}.`,
  );
}

/** The grid of the first that has one, and the times of all. */
export function extentOf(variables: FiledVariable[]): Parameters<typeof coverageOf>[0] | undefined {
  const usable = variables.filter(({ refusal }) => !refusal);
  for (const { grid } of usable) {
    try {
      return { grid: evenGridOf(grid), times: timesOf(usable) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

/** Variables of different names are joined, unless they give the same level at the same time. */
function settled(field: FieldName, sources: Source[]): Source[] {
  const isLevelled = field === 'u' || field === 'v';
  const groups = [...Map.groupBy(sources, ({ variable }) => variable.name).values()]
    .map((own) => ({
      sources: own,
      rank: (meaningOf(own[0].variable)?.rank ?? 0) + (own[0].variable.refusal ? 0.5 : 0),
      levels: new Set(own.map(({ level }) => (isLevelled ? level : null))),
      times: new Set(variablesOf(own).flatMap(({ times }) => times)),
    }))
    .sort((a, b) => a.rank - b.rank);
  const taken: typeof groups = [];
  for (const group of groups) {
    const clashes = (other: typeof group) =>
      !other.levels.isDisjointFrom(group.levels) &&
      (group.times.size === 0 || !other.times.isDisjointFrom(group.times));
    const rival = taken.find(clashes);
    if (!rival) taken.push(group);
    else if (rival.rank === group.rank) {
      const tied = groups.filter(
        (own) => own.rank === group.rank && (own === group || clashes(own)),
      );
      throw new InputError(
        `Each of ${namesOf(variablesOf(tied.flatMap((own) => own.sources)))} could be the ` +
          `${FIELD_TITLES[field]}. Choose one with ${readingOption(optionOf(field))}.`,
      );
    }
  }
  const chosen = taken.flatMap((group) => group.sources);
  for (const { file, refusal } of variablesOf(chosen)) {
    const otherwise = isLevelled
      ? ''
      : `. Or leave it out with ${readingOption(optionOf(field))} none`;
    if (refusal) throw new InputError(`${file}: ${refusal}${otherwise}.`);
  }
  return chosen;
}
