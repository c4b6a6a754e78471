import uPlot from 'uplot';
import { colourOf, decadesOf, needsLogAxis } from '#engine/studies/linear-system/curves.ts';
import type { Curve } from '#engine/studies/study.ts';
import { formatNumber } from '#engine/wording.ts';

export interface Convergence {
  curves: Curve[];
  axis: 'iterations' | 'seconds';
  tolerance: number;
  colours: Record<'muted' | 'line', string>;
}

const font = '11px Inter, system-ui, sans-serif';

/** Residuals are plotted as their logarithms. `look` changes whenever the options do. */
export function plotOf({ curves, axis, tolerance, colours }: Convergence) {
  const logarithmic = needsLogAxis(curves, axis);
  const [low, high] = decadesOf(curves, tolerance);
  // A logarithmic axis has no zero, so the curves start just before the earliest reading.
  const start = logarithmic
    ? Math.min(...curves.map((curve) => curve[axis].at(1) ?? Infinity)) / 2
    : 0;
  const tables = curves.map((curve): uPlot.AlignedData => [
    curve[axis].with(0, start),
    curve.residuals.map((residual) => Math.max(low, Math.log10(residual))),
  ]);
  const [places, ...powers] = uPlot.join(tables);
  const data: uPlot.AlignedData = [
    places,
    ...powers,
    Array.from(places, () => Math.log10(tolerance)),
  ];

  const grid = { stroke: colours.line, width: 1 };
  const common = { stroke: colours.muted, font, labelFont: font, labelSize: 18, grid, ticks: grid };
  const wholes = [1, 2, 5].flatMap((digit) =>
    [0, 1, 2, 3, 4, 5, 6, 7, 8].map((power) => digit * 10 ** power),
  );
  wholes.sort((a, b) => a - b);
  const isDecade = (value: number) =>
    Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
  const options: Omit<uPlot.Options, 'width' | 'height'> = {
    legend: { show: false },
    padding: [10, 24, 0, 0],
    scales: {
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- The enum exists only in uPlot's types.
      x: { time: false, distr: logarithmic ? 3 : 1, range: (_, min, max) => [min, max || 1] },
      y: { range: [low, high] },
    },
    axes: [
      {
        ...common,
        label: axis === 'seconds' ? 'Time, with set-up (s)' : 'Iterations',
        size: 30,
        space: 60,
        ...(logarithmic
          ? {
              grid: {
                ...grid,
                filter: (_, marks) => marks.map((mark) => (isDecade(mark) ? mark : null)),
              },
            }
          : axis === 'iterations' && { incrs: wholes }),
        filter: (_, marks) => marks,
        values: (_, marks) =>
          marks.map((mark) => (logarithmic && !isDecade(mark) ? '' : formatNumber(mark))),
      },
      {
        ...common,
        label: 'Relative residual',
        incrs: wholes,
        values: (_, marks) => marks.map((power) => (power === 0 ? '1' : `1e${power}`)),
      },
    ],
    series: [
      {},
      ...curves.map((curve) => {
        const stroke = colourOf(curve);
        return {
          stroke,
          width: 2,
          spanGaps: true,
          points: { show: curve.iterations.length < 40, fill: stroke, size: 6 },
        };
      }),
      { stroke: colours.muted, dash: [5, 5], points: { show: false } },
    ],
  };
  const names = curves.map(({ name, iterations }) => [name, iterations.length < 40]);
  return { look: JSON.stringify([names, axis, logarithmic, low, high, colours]), options, data };
}
