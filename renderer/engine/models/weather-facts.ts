import { formatBounds } from '../geography/sphere.ts';
import { boundsOf, type WeatherGrid } from '../weather/grid.ts';
import { formatTime, HOUR } from '../weather/time.ts';
import { counted, formatNumber } from '../wording.ts';
import type { FieldName, WeatherInfo } from './weather-model.ts';

export const FIELD_TITLES: Record<FieldName, string> = {
  u: 'eastward wind',
  v: 'northward wind',
  u10: 'eastward wind at 10 m',
  v10: 'northward wind at 10 m',
  rain: 'rain',
  pressure: 'sea-level pressure',
};

const STEPS_SHOWN = 6;

export function weatherFacts(weather: WeatherInfo): [string, string][] {
  const { source, grid, times, levels, fields, readFrom } = weather;
  const fieldWords = fields.map((field) =>
    readFrom?.[field] ? `${FIELD_TITLES[field]} from ${readFrom[field]}` : FIELD_TITLES[field],
  );
  return [
    fileFact(source),
    ...coverageFacts(grid, times),
    ['Levels', levels[0] === null ? 'one, with no pressure given' : `${levels.join(', ')} hPa`],
    ['Fields', fieldWords.join('; ')],
  ];
}

export function fileFact({ file, files, format }: WeatherInfo['source']): [string, string] {
  return ['File', `${file}${files ? ` and ${files.length - 1} more` : ''} (${format})`];
}

export function coverageFacts(grid: WeatherGrid, times: number[]): [string, string][] {
  const { columns, rows, step, lambert } = grid;
  const spacing = lambert
    ? `${step.map((metres) => formatNumber(metres / 1000)).join(' × ')} km apart on a Lambert cone`
    : `${step.map((degrees) => `${formatNumber(degrees)}°`).join(' × ')} apart`;
  const { first, last, stepHours } = describeTimes(times);
  const steps = stepHours.slice(0, STEPS_SHOWN).map(formatNumber).join(', ');
  return [
    ['Grid', `${columns} × ${rows} nodes, ${spacing}`],
    ['Area', formatBounds(boundsOf(grid))],
    ['Period', times.length > 1 ? `${first} to ${last} UTC` : `${first} UTC`],
    [
      'Times',
      times.length > 1
        ? `${formatNumber(times.length)}, in steps of ${steps}${stepHours.length > STEPS_SHOWN ? '…' : ''} h`
        : counted(1, 'time'),
    ],
  ];
}

export function describeTimes(times: number[]) {
  const steps = new Set(times.slice(1).map((time, before) => (time - times[before]) / HOUR));
  return {
    count: times.length,
    first: formatTime(times[0]),
    last: formatTime(times[times.length - 1]),
    stepHours: [...steps].sort((a, b) => a - b),
  };
}

export function describeCoverage(grid: WeatherGrid, times: number[]): object {
  return { grid: { ...grid, bounds: boundsOf(grid) }, times: describeTimes(times) };
}

export function describeWeather(weather: WeatherInfo): object {
  const { kind, source, grid, times, levels, fields, readFrom, notes } = weather;
  return { kind, ...source, ...describeCoverage(grid, times), levels, fields, readFrom, notes };
}
