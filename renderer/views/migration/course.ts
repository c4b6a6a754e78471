import { DAY } from '#engine/weather/time.ts';

const COUNTED = ['flying', 'grounded', 'arrived', 'dead', 'left'] as const;
const COLUMNS = [...COUNTED, 'survival', 'survival-low', 'survival-high'] as const;

/** How a flock fared hour by hour: the columns of hourly.csv, for a run or for its control. */
export type Course = Record<'times' | (typeof COLUMNS)[number], Float64Array>;

/** There is none where the table has no such columns. */
export function courseIn(table: Map<string, Float64Array>, prefix = ''): Course | undefined {
  const columns = [
    ['times', table.get('timestamp')],
    ...COLUMNS.map((name) => [name, table.get(prefix + name)]),
  ];
  return columns.every(([, values]) => values)
    ? (Object.fromEntries(columns) as Course)
    : undefined;
}

/** Each day in UTC, by its midnight, and the birds that arrived on it. */
export function arrivalsByDay({ times, arrived }: Pick<Course, 'times' | 'arrived'>) {
  const days = new Map<number, number>();
  for (const [row, time] of times.entries()) {
    const day = DAY * Math.floor(time / DAY);
    days.set(day, (days.get(day) ?? 0) + arrived[row] - (row > 0 ? arrived[row - 1] : 0));
  }
  return [...days];
}
