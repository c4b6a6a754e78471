import type { Outputs } from '../outputs.ts';
import type { Findings } from '../study.ts';
import { writeTable, type Column } from './listed.ts';
import type { Plan } from './plan.ts';
import { coordinatesOf } from './sites.ts';
import type { Tally } from './tally.ts';
import type { Verdict } from './validation.ts';

export function resultOf(tally: Tally): Findings['results'][number] {
  const { verdict, estimates, reduced, nodata, coverage } = tally;
  const { field, points, fit, check } = verdict;
  return {
    column: field.name,
    points,
    degree: fit.degree,
    neighbours: fit.neighbours,
    rmse: check?.rmse ?? null,
    mae: check?.mae ?? null,
    bias: check?.bias ?? null,
    estimates,
    min: estimates > 0 ? tally.min : null,
    max: estimates > 0 ? tally.max : null,
    reduced,
    nodata,
    maxDistance: coverage.maxDistance ?? null,
    gain: fit.gain,
  };
}

/** Both tables have the rows of one field after another. */
export async function writeChecks(
  outputs: Outputs,
  { naming, frame }: Plan,
  verdicts: Verdict[],
): Promise<void> {
  const write = async (
    name: string,
    partsOf: (verdict: Verdict) => Record<string, ArrayLike<number>>,
  ) => {
    const parts = verdicts.map(partsOf);
    const lengths = parts.map((part) => Object.values(part).at(0)?.length ?? 0);
    const first = parts.find((_, field) => lengths[field] > 0);
    if (!first) return;
    const joined = (listOf: (field: number) => ArrayLike<number>) => {
      const values = new Float64Array(lengths.reduce((sum, length) => sum + length));
      lengths.reduce((at, length, field) => {
        if (length > 0) values.set(listOf(field), at);
        return at + length;
      }, 0);
      return values;
    };
    const columns: Column[] = Object.keys(first).map((heading) => ({
      heading,
      values: joined((field) => parts[field][heading]),
    }));
    const fields = joined((field) => new Float64Array(lengths[field]).fill(field));
    await writeTable(outputs, name, [
      { heading: 'column', labels: naming.safe, values: fields },
      ...columns,
    ]);
  };
  await write('residuals', ({ check }) => {
    if (!check) return {};
    const { rows, sites, observed, predicted } = check;
    const places = coordinatesOf(sites).slice(0, frame.axes);
    return {
      row: rows.map((row) => row + 1),
      ...Object.fromEntries(places.map((values, axis) => ['xyz'[axis], values])),
      observed,
      predicted,
      residual: observed.map((value, i) => value - predicted[i]),
    };
  });
  await write('choices', ({ tried }) => {
    const keys = ['degree', 'neighbours', 'rmse', 'mae', 'bias'] as const;
    return Object.fromEntries(keys.map((key) => [key, tried.map((own) => own[key])]));
  });
}
