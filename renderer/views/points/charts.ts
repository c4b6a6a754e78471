import { extent, group } from 'd3-array';
import type { EChartsCoreOption } from 'echarts/core';
import { sampleOf } from '#engine/studies/mls/sites.ts';
import type { Checks, Trial } from '#engine/studies/mls/view/outcome.ts';
import { formatNumber } from '#engine/wording.ts';
import { axis, font, tooltip, type Colours } from '../chart-parts.ts';

const MOST_PAIRS = 5000;
/** By degree. They differ in shape too. */
const DEGREES = [
  { color: '#d1822b', symbol: 'triangle' },
  { color: '#3b8fd9', symbol: 'rect' },
  { color: '#b163c4', symbol: 'circle' },
];
const grid = { left: 8, right: 14, top: 10, bottom: 4, outerBoundsMode: 'same' };

function numberAxis(name: string, colours: Colours, gap: number) {
  const plain = axis(name, colours, gap);
  const axisLabel = { ...plain.axisLabel, formatter: formatNumber };
  const axisLine = { ...plain.axisLine, onZero: false };
  return { ...plain, type: 'value', scale: true, splitNumber: 4, axisLabel, axisLine };
}

/** On the diagonal, a point is predicted exactly. */
export function agreementChart(
  { observed, predicted }: Checks,
  colours: Colours,
): EChartsCoreOption {
  const data = Array.from(sampleOf(observed.length, MOST_PAIRS), (i) => [
    predicted[i],
    observed[i],
  ]);
  const isCrowded = data.length > 600;
  return {
    grid,
    xAxis: numberAxis('Predicted', colours, 22),
    yAxis: numberAxis('Observed', colours, 40),
    series: [
      {
        type: 'scatter',
        data,
        silent: true,
        symbolSize: isCrowded ? 3 : 5,
        itemStyle: { color: colours.accent, opacity: isCrowded ? 0.4 : 0.7 },
      },
      {
        type: 'line',
        data: extent(data.flat()).map((end) => [end, end]),
        silent: true,
        symbol: 'none',
        lineStyle: { color: colours.ink, width: 1, type: 'dashed' },
      },
    ],
  };
}

/** A line for each degree, and a ring round the choice. */
export function trialsChart(trials: Trial[], chosen: Trial, colours: Colours): EChartsCoreOption {
  const lines = Array.from(
    group(trials, ({ degree }) => degree),
    ([degree, own]) => ({
      type: 'line',
      name: `Degree ${degree}`,
      data: own.map(({ neighbours, rmse }) => [neighbours, rmse]),
      symbolSize: 6,
      lineStyle: { width: 1.5 },
      ...DEGREES[degree],
    }),
  );
  const marked = trials.filter(
    ({ degree, neighbours }) => degree === chosen.degree && neighbours === chosen.neighbours,
  );
  return {
    grid: { ...grid, top: 24 },
    legend: { top: 0, padding: 2, itemHeight: 8, textStyle: { color: colours.muted, ...font } },
    tooltip: { ...tooltip(colours), trigger: 'axis', valueFormatter: formatNumber },
    xAxis: { ...numberAxis('Neighbours', colours, 22), axisPointer: { label: { precision: 0 } } },
    yAxis: numberAxis('RMSE', colours, 40),
    series: [
      ...lines,
      {
        type: 'scatter',
        name: 'Chosen',
        data: marked.map(({ neighbours, rmse }) => [neighbours, rmse]),
        symbolSize: 15,
        tooltip: { show: false },
        itemStyle: { color: 'transparent', borderColor: colours.ink, borderWidth: 1.5, opacity: 1 },
      },
    ],
  };
}
