import type { TableOutput } from '../outputs.ts';
import type { Curve } from '../study.ts';

// Convergence curves as one table, a row a point.

export function curvesAsTable(curves: Curve[]): [TableOutput, Float64Array[]] {
  const values = [
    curves.flatMap(({ iterations }, index) => iterations.map(() => index)),
    ...(['iterations', 'seconds', 'residuals'] as const).map((key) =>
      curves.flatMap((curve) => curve[key]),
    ),
  ];
  const columns = [
    { heading: 'method', labels: curves.map(({ name }) => name) },
    ...['iteration', 'seconds', 'residual'].map((heading) => ({ heading })),
  ];
  return [
    { name: 'convergence', format: 'csv', rows: values[0].length, columns },
    values.map((column) => Float64Array.from(column)),
  ];
}

export function curvesInTable(
  { columns }: TableOutput,
  [owners, ...rest]: Float64Array[],
): Curve[] {
  return (columns[0].labels ?? []).map((name, index) => {
    const [iterations, seconds, residuals] = rest.map((column) =>
      [...column].filter((_, row) => owners[row] === index),
    );
    return { name, iterations, seconds, residuals };
  });
}

/** Okabe and Ito's colours, which people with any kind of colour vision can tell apart. */
const COLOURS: Partial<Record<string, string>> = {
  tridiagonal: '#cc79a7',
  cg: '#2b8fd0',
  bicgstab: '#e69f00',
  jacobi: '#009e73',
  direct: '#d55e00',
};

/** Numbered curves, such as `step-2`, take the same colours in turn. */
export function colourOf({ name }: Curve): string {
  const all = Object.values(COLOURS);
  return COLOURS[name] ?? all[Number(name.split('-').at(-1)) % all.length] ?? '#888888';
}

/** Methods may differ a thousandfold, and a linear axis would then show only the slowest. */
export function needsLogAxis(curves: Curve[], key: 'iterations' | 'seconds'): boolean {
  const ends = curves.map((curve) => curve[key].at(-1) ?? 0).filter((end) => end > 0);
  return Math.max(...ends) > 20 * Math.min(...ends);
}

/** The powers of ten that the residual's axis spans. An exact zero is drawn at the foot. */
export function decadesOf(curves: Curve[], tolerance: number): [number, number] {
  const powers = curves.flatMap(({ residuals }) =>
    residuals.map((r) => Math.log10(Math.max(r, 1e-17))),
  );
  return [
    Math.floor(Math.min(Math.log10(Math.max(tolerance, 1e-20)) - 0.5, ...powers)),
    Math.ceil(Math.min(8, Math.max(0, ...powers))),
  ];
}
