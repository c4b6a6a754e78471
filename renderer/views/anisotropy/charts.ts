import { quantile } from 'd3-array';
import { interpolateMagma } from 'd3-scale-chromatic';
import type { EChartsOption } from 'echarts';
import { heightUnit, type Grid } from '#engine/raster/grid.ts';
import { AXES, DEGREES_PER_AXIS } from '#engine/studies/anisotropy/pattern.ts';
import type { Probe } from '#engine/studies/anisotropy/probe.ts';
import { lagMetres } from '#engine/studies/anisotropy/radii.ts';
import { azimuthScale } from '#engine/studies/anisotropy/scales.ts';
import { formatNumber } from '#engine/wording.ts';
import { axis, font, tooltip, type Colours } from '../chart-parts.ts';

const MAX_VARIOGRAM_ROWS = 120;

function radiusUnit(grid: Grid): { name: string; perLag: number } {
  return grid.unit === 'cells'
    ? { name: 'cells', perLag: 1 }
    : { name: 'm', perLag: lagMetres(grid) };
}

/** V(θ) by direction and lag, on a logarithmic scale, with the strike marked at each lag. */
export function variogramChart(probe: Probe, grid: Grid, colours: Colours): EChartsOption {
  const unit = radiusUnit(grid);
  const squared = `${heightUnit(grid).symbol}²`;
  const count = probe.variances.findLastIndex((row) => row !== null) + 1;
  const every = Math.ceil(count / MAX_VARIOGRAM_ROWS);
  const lags = Array.from({ length: Math.floor(count / every) }, (_, i) => (i + 1) * every);
  const cells = lags.flatMap((lag, y) =>
    Array.from(probe.variances[lag - 1] ?? []).flatMap((variance, x) =>
      variance > 0 ? [[x, y, Math.log10(variance)]] : [],
    ),
  );
  const logs = cells.map(([, , log]) => log);
  // The first few lags are far below the rest, and would take up most of the colours.
  const [min = 0, max = 1] = [quantile(logs, 0.08), quantile(logs, 1)];
  const label = (log: number) => `${formatNumber(Number((10 ** log).toPrecision(2)))} ${squared}`;
  const distance = (lag: number) => formatNumber(lag * unit.perLag);
  const xAxis = axis('Direction (° from north)', colours, 22);

  return {
    grid: { left: 58, right: 96, top: 8, bottom: 38 },
    tooltip: {
      ...tooltip(colours),
      formatter: (point) => {
        const [x, y, log] = (point as { data: number[] }).data;
        return `${x * DEGREES_PER_AXIS}°, ${distance(lags[y])} ${unit.name}: ${formatNumber(10 ** log)} ${squared}`;
      },
    },
    xAxis: {
      ...xAxis,
      type: 'category',
      data: Array.from({ length: AXES }, (_, x) => x * DEGREES_PER_AXIS),
      axisLabel: { ...xAxis.axisLabel, interval: 8 },
    },
    yAxis: {
      ...axis(`Lag (${unit.name})`, colours, 44),
      type: 'category',
      data: lags.map(distance),
    },
    visualMap: {
      type: 'continuous',
      seriesIndex: 0,
      dimension: 2,
      min,
      max,
      right: 0,
      top: 'middle',
      itemWidth: 10,
      itemHeight: 80,
      text: [label(max), `≤ ${label(min)}`],
      hoverLink: false,
      textStyle: { color: colours.muted, ...font },
      inRange: { color: Array.from({ length: 9 }, (_, i) => interpolateMagma(i / 8)) },
    },
    series: [
      { type: 'heatmap', data: cells, progressive: 0 },
      {
        type: 'line',
        silent: true,
        lineStyle: { opacity: 0 },
        symbol: 'circle',
        symbolSize: 3,
        showAllSymbol: true,
        color: '#3fe0d0',
        data: lags.map((lag, y) => [probe.azimuth[lag - 1] / DEGREES_PER_AXIS, y]),
      },
    ],
  };
}

/** `shown` is the radius on the map, in lags. */
export function ratioChart(
  probe: Probe,
  grid: Grid,
  shown: number,
  colours: Colours,
): EChartsOption {
  const unit = radiusUnit(grid);
  return {
    grid: { left: 50, right: 20, top: 8, bottom: 38 },
    tooltip: {
      ...tooltip(colours),
      trigger: 'axis',
      formatter: (points) => {
        const [{ dataIndex: i }] = points as { dataIndex: number }[];
        const found = Number.isNaN(probe.ratio[i])
          ? 'nodata'
          : `ratio ${formatNumber(probe.ratio[i])}, azimuth ${probe.azimuth[i]}°`;
        return `${formatNumber((i + 1) * unit.perLag)} ${unit.name}: ${found}`;
      },
    },
    xAxis: { ...axis(`Radius (${unit.name})`, colours, 22), type: 'value', min: 0 },
    yAxis: { ...axis('Ratio', colours, 36), type: 'log', min: 1 },
    series: {
      type: 'line',
      showSymbol: probe.ratio.length < 20,
      color: colours.accent,
      data: Array.from(probe.ratio, (ratio, i) => [(i + 1) * unit.perLag, ratio]),
      markLine: {
        silent: true,
        symbol: 'none',
        label: { show: false },
        lineStyle: { color: colours.muted },
        data: [{ xAxis: shown * unit.perLag }],
      },
    },
  };
}

/** An equal-area rose: a petal's area, and not its length, follows its share of the cells. */
export function roseChart(counts: number[], colours: Colours): EChartsOption {
  const total = counts.reduce((sum, count) => sum + count);
  const petals = [...counts, ...counts].map((count, petal) => ({
    value: Math.sqrt(count / total),
    itemStyle: { color: azimuthScale.colour((petal % AXES) / AXES) },
  }));
  const faint = { show: true, lineStyle: { color: colours.line } };
  return {
    polar: { radius: '78%' },
    tooltip: {
      ...tooltip(colours),
      formatter: (point) => {
        const axisIndex = (point as { dataIndex: number }).dataIndex % AXES;
        return `${axisIndex * DEGREES_PER_AXIS}°: ${((100 * counts[axisIndex]) / total).toFixed(1)}% of cells`;
      },
    },
    angleAxis: {
      type: 'category',
      startAngle: 90 + DEGREES_PER_AXIS / 2,
      data: petals.map(
        (_, petal) => ['N', 'E', 'S', 'W'][petal / (AXES / 2)] ?? `${petal * DEGREES_PER_AXIS}°`,
      ),
      axisLabel: { interval: 8, color: colours.muted, margin: 4, ...font },
      axisTick: { show: false },
      axisLine: faint,
    },
    radiusAxis: {
      max: 'dataMax',
      splitNumber: 2,
      axisLabel: { show: false },
      axisTick: { show: false },
      axisLine: { show: false },
      splitLine: { show: false },
    },
    series: { type: 'bar', coordinateSystem: 'polar', barCategoryGap: '0%', data: petals },
  };
}
