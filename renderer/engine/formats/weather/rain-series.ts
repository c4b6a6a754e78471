import type { ReadOptions } from '../../models/origin.ts';
import { gapsIn, HOUR } from '../../weather/time.ts';
import { namesOf, readingOption, variablesOf, type Source } from './choice.ts';
import {
  lastTwoOf,
  piecesByTime,
  readPieces,
  seriesOf,
  unitOf,
  type Piece,
  type Series,
} from './series.ts';
import type { SharedGrid } from './shared-grid.ts';
import { rainIn } from './units.ts';
import type { FiledVariable } from './variable.ts';

type Period = NonNullable<ReadOptions['rainPeriod']>;

/** The rate in mm/h over a period, or at an instant. */
interface Spell {
  start: number;
  end: number;
  read(): Promise<Float32Array>;
}

const PERIOD_WORDS: Record<Period, string> = {
  hour: 'the rain of the hour before each time, as in ERA5',
  step: 'the rain since the time before',
  running: 'a running total, which begins again wherever it falls',
};
/** A running total that loses more than this share has begun again. Less is packing's rounding. */
const FALL = 0.02;
/** Forecasts begin at multiples of this. */
const CYCLE = 6 * HOUR;
const [MOST_EXAMINED, FEWEST_RISES, SURE_RISES] = [100, 3, 12];

/** Rain as a rate in mm/h, however it was stored. */
export async function rainSeries(
  sources: Source[],
  shared: SharedGrid,
  { rainUnits, rainPeriod }: ReadOptions,
  notes: string[],
): Promise<Series> {
  const unit = (variable: FiledVariable) => unitOf(variable, 'rainUnits', rainUnits, rainIn);
  const isTimed = (variable: FiledVariable) =>
    variable.periodStarts !== null && (unit(variable).isRate || !rainPeriod);
  const slotsOf = (keep: (variable: FiledVariable) => boolean) =>
    piecesByTime(
      sources.filter(({ variable }) => keep(variable)),
      (variable) => unit(variable).factor,
    );

  const spells = [
    ...slotsOf((own) => !isTimed(own) && unit(own).isRate).map(([end, pieces]): Spell => ({
      start: end,
      end,
      read: () => readPieces(pieces, shared),
    })),
    ...statedSpells(slotsOf(isTimed), (own) => unit(own).isRate, shared),
  ];
  const amounts = variablesOf(sources).filter((own) => !isTimed(own) && !unit(own).isRate);
  if (amounts.length > 0) {
    const series = seriesOf(
      slotsOf((own) => amounts.includes(own)),
      shared,
    );
    // ECMWF alone gives rain in metres.
    const isEcmwf = unit(amounts[0]).factor === 1000;
    const usual = isEcmwf || series.times.length === 1 ? 'hour' : 'step';
    const period = rainPeriod ?? ((await isRunning(series, isEcmwf)) ? 'running' : usual);
    if (!rainPeriod) {
      notes.push(
        `${namesOf(amounts)} is taken as ${PERIOD_WORDS[period]}. If it is not, set ${readingOption('rainPeriod')}.`,
      );
    }
    for (const spell of assumedSpells(series, period)) spells.push(spell);
  }

  const best = [...Map.groupBy(spells, ({ end }) => end).values()]
    .map((own) => own.reduce((found, spell) => (spell.start > found.start ? spell : found)))
    .sort((a, b) => a.end - b.end);
  return {
    times: best.map(({ end }) => end),
    starts: best.map(({ start }) => start),
    read: (step) => best[step].read(),
  };
}

/** (`weight` × total − `earlierWeight` × earlier), which packing may leave just below 0. */
function rateOf(
  total: Float32Array,
  weight: number,
  earlier = total,
  earlierWeight = 0,
): Float32Array {
  const rate = new Float32Array(total.length);
  for (let node = 0; node < rate.length; node++) {
    const value = weight * total[node] - earlierWeight * earlier[node];
    rate[node] = value < 0 ? 0 : value;
  }
  return rate;
}

/** Of periods that began together, each stands for the time since the one before it ended. */
function statedSpells(
  slots: [number, Piece[]][],
  isRate: (variable: FiledVariable) => boolean,
  shared: SharedGrid,
): Spell[] {
  const latest = new Map<number, { end: number; pieces: Piece[] }>();
  return slots.flatMap(([end, all]) =>
    [...Map.groupBy(all, ({ variable, step }) => variable.periodStarts?.[step] ?? end)].flatMap(
      ([began, pieces]): Spell[] => {
        const read = (own = pieces) => readPieces(own, shared);
        if (began >= end) return isRate(pieces[0].variable) ? [{ start: end, end, read }] : [];
        const before = latest.get(began);
        latest.set(began, { end, pieces });
        const start = before?.end ?? began;
        // An average times its period is an amount.
        const weightOf = (own: Piece[], until: number) =>
          (isRate(own[0].variable) ? until - began : HOUR) / (end - start);
        const rate = async () =>
          before
            ? rateOf(
                await read(),
                weightOf(pieces, end),
                await read(before.pieces),
                weightOf(before.pieces, start),
              )
            : rateOf(await read(), weightOf(pieces, end));
        return [{ start, end, read: rate }];
      },
    ),
  );
}

function assumedSpells(series: Series, period: Period): Spell[] {
  const { times } = series;
  const read = period === 'running' ? lastTwoOf(series) : series.read;
  // The first amount, and one after a gap, are of the shortest step.
  const afterGaps = new Set([times[0], ...gapsIn(times).map(([, to]) => to)]);
  const usual = times
    .slice(1)
    .reduce((least, time, own) => Math.min(least, time - times[own]), Infinity);
  const lengthOf = (step: number) =>
    afterGaps.has(times[step]) ? usual : times[step] - times[step - 1];
  return times.flatMap((end, step): Spell[] => {
    if (period !== 'running') {
      const span = period === 'hour' || times.length === 1 ? HOUR : lengthOf(step);
      return [{ start: end - span, end, read: async () => rateOf(await read(step), HOUR / span) }];
    }
    // When the first total began is not known.
    if (step === 0) return [];
    const weight = HOUR / (end - times[step - 1]);
    const rate = async () => {
      const [earlier, total] = [await read(step - 1), await read(step)];
      return rateOf(total, weight, earlier, changeOf(earlier, total).falls ? 0 : weight);
    };
    return [{ start: times[step - 1], end, read: rate }];
  });
}

function changeOf(earlier: Float32Array, later: Float32Array) {
  let [total, lost, gained, least, most] = [0, 0, 0, Infinity, -Infinity];
  for (let node = 0; node < later.length; node++) {
    const change = later[node] - earlier[node];
    if (Number.isNaN(change)) continue;
    total += Math.max(0, earlier[node]);
    if (change < 0) lost -= change;
    else gained += change;
    least = Math.min(least, change);
    most = Math.max(most, change);
  }
  return {
    falls: lost > FALL * total,
    addsOn: total > 0 && gained > FALL * total && lost <= FALL * gained,
    isUniform: most - least < FALL * most,
  };
}

/**
 * Showers move, so real amounts soon fall somewhere. A running total falls only as a forecast ends.
 * Against ERA5's convention, a rise that is the same everywhere is no evidence.
 */
async function isRunning(series: Series, isEcmwf: boolean): Promise<boolean> {
  const { times } = series;
  let [rises, falls, lastFall] = [0, 0, -Infinity];
  let earlier = await series.read(0);
  for (let step = 1; step < Math.min(times.length, MOST_EXAMINED) && rises < SURE_RISES; step++) {
    const later = await series.read(step);
    const change = changeOf(earlier, later);
    if (change.falls) {
      if (times[step - 1] % CYCLE !== 0 || lastFall === step - 1) return false;
      [falls, lastFall] = [falls + 1, step];
    } else if (change.addsOn && !(isEcmwf && change.isUniform)) rises++;
    earlier = later;
  }
  return rises >= Math.max(FEWEST_RISES, falls);
}
