import { deviation, mean } from 'd3-array';
import { queriesOf, releaseQueries } from '../../scatter/cloud.ts';
import { termsOf, type Fit } from '../../scatter/fit.ts';
import type { Workspace } from '../../workspace.ts';
import { unitOf, type Estimator, type Field, type Request } from './estimator.ts';
import type { Frame } from './frame.ts';
import type { Parameters } from './parameters.ts';
import { chosenFrom, sampleOf, type Sites } from './sites.ts';

export interface Errors {
  rmse: number;
  mae: number;
  /** The mean of what is predicted less what is observed. */
  bias: number;
}

/** A field's fit, with what leaving out each of some points shows of it. */
export interface Verdict extends Request {
  /** How many points have a value. */
  points: number;
  tried: (Fit & Errors)[];
  /** There is none where no point can be spared. */
  check?: Errors & {
    sites: Sites;
    /** In the table, from 0. */
    rows: Uint32Array;
    observed: Float64Array;
    predicted: Float64Array;
    /** The distance to the first point beyond the neighbours. */
    reach: Float64Array;
    /** How many terms were faded or dropped. */
    dropped: Float64Array;
  };
}

const CHOICES = [2, 3, 4, 6, 8, 10, 12, 16, 20, 26, 32, 40, 50, 64];
/** A choice is made on no more points than this. */
const CHOOSING_POINTS = 25_000;
/** The least is above what a corner of evenly scattered points needs, so such fits keep every term. */
export const GAINS = [8, 32, 128, 512, 2048];
/** The share of the values' deviation that errors may be multiplied up to. */
const TOLERATED = 0.1;
/** A higher gain is taken if it cuts the error to this share. */
const CLEARLY_BETTER = 0.8;

export async function validate(
  space: Workspace,
  frame: Frame,
  estimator: Estimator,
  parameters: Parameters,
): Promise<Verdict[]> {
  const { method, weight, degree, neighbours, maxGain, choose, checkPoints } = parameters;
  const given: Fit = { method, weight, degree, neighbours, gain: maxGain ?? GAINS[0] };
  const points = estimator.rows.count;
  const leaveOut = (most: number, requests: Request[]) =>
    leftOutOf(space, frame, estimator, sampleOf(points, most), requests);

  const verdicts: Verdict[] = [];
  for (const field of estimator.fields) {
    const fits = choose === 'nothing' ? [] : candidates(given, frame, points, choose === 'both');
    const checks = await leaveOut(
      Math.min(checkPoints, CHOOSING_POINTS),
      fits.map((fit) => ({ field, fit })),
    );
    const tried = checks.map(({ rmse, mae, bias }, place) => ({ ...fits[place], rmse, mae, bias }));
    // Errors that differ by rounding alone tie, so that every device makes the same choice.
    const bar =
      (1 + 1e-4) * Math.min(...tried.map(({ rmse }) => rmse)) +
      1e-6 * (deviation(checks.at(0)?.observed ?? []) ?? 0);
    const fit = fits.find((_, place) => tried[place].rmse <= bar) ?? given;
    verdicts.push({ field, fit, points, tried });
  }

  const checkable = verdicts.filter(({ fit }) => points > fit.neighbours + 1);
  const check = async (own: Verdict[]) => {
    for (const [place, found] of (await leaveOut(checkPoints, own)).entries())
      own[place].check = found;
  };
  await check(checkable);
  if (maxGain !== undefined) return verdicts;

  // Where many terms fade, the errors may be those of the fading and not of the data.
  const faded = checkable.filter((own) => fadedShare(own) > 0.01);
  const bolder = await leaveOut(
    Math.min(checkPoints, CHOOSING_POINTS),
    faded.map(({ field, fit }) => ({ field, fit: { ...fit, gain: GAINS[1] } })),
  );
  for (const verdict of checkable)
    verdict.fit = { ...verdict.fit, gain: gainFor(verdict, bolder[faded.indexOf(verdict)]) };
  await check(checkable.filter((own) => own.fit.gain > GAINS[0] && fadedShare(own) > 0));
  return verdicts;
}

function fadedShare({ check }: Verdict): number {
  return mean(check?.dropped ?? [], (terms) => Number(terms > 0)) ?? 0;
}

/** `bolder` has the errors with the second of the gains, if that was tried. */
function gainFor({ check }: Verdict, bolder?: Errors): number {
  if (!check) return GAINS[0];
  const isBetter = bolder !== undefined && bolder.rmse < CLEARLY_BETTER * check.rmse;
  const allowed = (TOLERATED * (deviation(check.observed) ?? 0)) / (isBetter ? bolder : check).mae;
  return Math.max(GAINS[isBetter ? 1 : 0], GAINS.findLast((own) => own <= allowed) ?? 0);
}

/** The simplest first. Each has twice as many neighbours as terms, since the outer ones weigh little. */
function candidates(given: Fit, { axes }: Frame, points: number, anyDegree: boolean): Fit[] {
  return (anyDegree ? [0, 1, 2] : [given.degree]).flatMap((degree) =>
    CHOICES.filter((count) => count >= 2 * termsOf(axes, degree) && count <= points - 2).map(
      (neighbours) => ({ ...given, degree, neighbours }),
    ),
  );
}

async function leftOutOf(
  space: Workspace,
  frame: Frame,
  estimator: Estimator,
  chosen: Uint32Array,
  requests: Request[],
) {
  if (requests.length === 0) return [];
  const sites = chosenFrom(estimator.rows, chosen);
  const queries = await queriesOf(space, frame.placesOf(sites));
  queries.leftOut = space.array('points left out', 'index', chosen.length);
  await space.write(queries.leftOut, chosen);
  const estimates = await estimator.estimate(queries, requests);
  releaseQueries(space, queries);
  const rows = chosen.map((site) => estimator.rows.rows?.[site] ?? site);
  return estimates.map(({ values: predicted, reach, dropped }, place) => {
    const observed = new Float64Array(rows).map((row) => requests[place].field.values[row]);
    return {
      sites,
      rows,
      observed,
      predicted,
      reach,
      dropped,
      ...errorsOf(requests[place].field, observed, predicted),
    };
  });
}

function errorsOf(field: Field, observed: Float64Array, predicted: Float64Array): Errors {
  const unit = unitOf(field);
  const errors = predicted.map((value, i) => (value - observed[i]) / unit);
  const meanOf = (values: Float64Array) => mean(values) ?? 0;
  return {
    rmse: unit * Math.sqrt(meanOf(errors.map((error) => error * error))),
    mae: unit * meanOf(errors.map(Math.abs)),
    bias: unit * meanOf(errors),
  };
}
