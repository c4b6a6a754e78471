import { min, sum } from 'd3-array';
import { interpolateLab } from 'd3-interpolate';
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { DAY, formatTime } from '#engine/weather/time.ts';
import { formatNumber } from '#engine/wording.ts';
import { font, tooltip, type Colours } from '../chart-parts.ts';
import { LOOKS } from '../map/bird-looks.ts';
import { dateMarks, formatMark } from '../map/date-marks.ts';
import type { Palette } from '../map/palette.ts';
import { arrivalsByDay, type Course } from './course.ts';

export interface Named {
  name: string;
  colour: string;
  course: Course;
}
export type Period = [first: number, last: number];

/** In pixels. They are fixed, so that a cursor can be laid over a chart without drawing it again. */
export const MARGINS = { left: 40, right: 14, top: 7, bottom: 20 };
/** From the top down. */
const STACK = ['flying', 'grounded', 'left', 'dead', 'arrived'] as const;
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });
const plain = { type: 'line', symbol: 'none', emphasis: { disabled: true } } as const;

function frame(period: Period, colours: Colours, say: (value: number) => string, y: object) {
  const axisLabel = { color: colours.muted, ...font, fontSize: 10, hideOverlap: true };
  const lineStyle = { color: colours.line };
  const customValues = dateMarks(...period, 3).map(({ time }) => 1000 * time);
  return {
    useUTC: true,
    grid: { ...MARGINS, outerBoundsMode: 'none' },
    tooltip: {
      ...tooltip(colours),
      trigger: 'axis',
      padding: [4, 8],
      valueFormatter: (value) => say(Number(value)),
      axisPointer: {
        label: { formatter: ({ value }) => `${formatTime(Number(value) / 1000)} UTC` },
      },
    },
    xAxis: {
      type: 'time',
      min: 1000 * period[0],
      max: 1000 * period[1],
      axisTick: { show: true, customValues, lineStyle },
      axisLabel: {
        ...axisLabel,
        customValues,
        formatter: (time: number) => formatMark(time / 1000),
      },
      axisLine: { lineStyle },
    },
    yAxis: {
      type: 'value',
      splitNumber: 3,
      axisLabel: { ...axisLabel, formatter: (value: number) => compact.format(value) },
      splitLine: { lineStyle },
      ...y,
    },
  } satisfies EChartsOption;
}

const points = ({ times }: Course, value: (row: number) => number) =>
  Array.from(times, (time, row) => [1000 * time, value(row)]);

export function statesChart(
  course: Course,
  period: Period,
  colours: Colours,
  palette: Palette,
): EChartsOption {
  const birds = sum(STACK, (state) => course[state][0]);
  return {
    ...frame(period, colours, formatNumber, { max: birds, interval: birds / 2 }),
    // Areas that are stacked leave gaps on a crowded axis, so each lies over the larger ones.
    series: STACK.map((state, place) => ({
      ...plain,
      name: LOOKS.find(({ colour }) => colour === state)?.name,
      color: palette.birds[state],
      lineStyle: { width: 0 },
      areaStyle: {
        opacity: 1,
        color: interpolateLab(
          colours.panel,
          palette.birds[state],
        )(state === 'grounded' ? 0.3 : 0.9),
      },
      encode: { x: 0, y: 1, tooltip: 2 },
      data: points(course, (row) => sum(STACK.slice(place), (under) => course[under][row])).map(
        (point, row) => [...point, course[state][row]],
      ),
    })),
  };
}

export function survivalChart(all: Named[], period: Period, colours: Colours): EChartsOption {
  const lowest = 100 * (min(all, ({ course }) => min(course['survival-low'])) ?? 0);
  const step = [0.5, 1, 2, 5, 10].find((percent) => 100 - lowest <= 4 * percent) ?? 25;
  const range = { min: step * Math.floor(Math.min(lowest, 99.9) / step), max: 100, interval: step };
  return {
    ...frame(period, colours, (percent) => `${percent.toFixed(2)}%`, range),
    series: all.flatMap(({ name, colour, course }, index): LineSeriesOption[] => {
      const { survival, 'survival-low': low, 'survival-high': high } = course;
      // A band is its width stacked on its unseen lower edge.
      const edge = {
        ...plain,
        stack: `band ${index}`,
        lineStyle: { width: 0 },
        tooltip: { show: false },
      };
      return [
        { ...edge, data: points(course, (row) => 100 * low[row]) },
        {
          ...edge,
          areaStyle: { color: colour, opacity: 0.22 },
          data: points(course, (row) => 100 * (high[row] - low[row])),
        },
        {
          ...plain,
          name,
          color: colour,
          lineStyle: { width: 1.6 },
          data: points(course, (row) => 100 * survival[row]),
        },
      ];
    }),
  };
}

export function arrivalsChart(all: Named[], period: Period, colours: Colours): EChartsOption {
  const base = frame(period, colours, formatNumber, { minInterval: 1 });
  const formatter = ({ value }: { value: unknown }) =>
    formatTime(Number(value) / 1000).slice(0, 10);
  return {
    ...base,
    xAxis: { ...base.xAxis, containShape: false },
    tooltip: { ...base.tooltip, axisPointer: { label: { formatter } } },
    series: all.map(({ name, colour, course }) => ({
      type: 'bar',
      name,
      color: colour,
      barGap: 0,
      barCategoryGap: '15%',
      data: arrivalsByDay(course).map(([day, birds]) => [1000 * (day + DAY / 2), birds]),
    })),
  };
}
