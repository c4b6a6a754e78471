import type { Findings } from '#engine/studies/study.ts';
import { formatTime, parseTime } from '#engine/weather/time.ts';
import { formatCell } from '#engine/wording.ts';
import { formatDay } from '../map/date-marks.ts';

type Result = Findings['results'][number];
type Cell = Result[string];

/** A loss is never rounded away. */
function percent(share: Cell): string {
  if (typeof share !== 'number') return formatCell(share);
  const decimals = share < 1 ? Math.max(2, Math.ceil(-Math.log10(1 - share)) - 2) : 0;
  return `${(100 * share).toFixed(decimals)}%`;
}

function date(written: Cell): string {
  const time = parseTime(String(written));
  return Number.isNaN(time)
    ? formatCell(written)
    : `${formatDay(time)} ${formatTime(time).slice(-5)}`;
}

const TABLES: Record<string, [heading: string, key: string, say?: (cell: Cell) => string][]> = {
  Birds: [
    ['Released', 'birds'],
    ['Arrived', 'arrived'],
    ['Under way', 'underWay'],
    ['Left the data', 'left'],
    ['Dead', 'dead'],
    ['– exhausted at sea', 'deadAtSea'],
    ['– over a lake', 'deadOnLakes'],
    ['– out of fuel', 'deadOfFuel'],
  ],
  'Survival, and dates in UTC': [
    ['Survival', 'survival', percent],
    ['– 95% interval from', 'survivalLow', percent],
    ['– to', 'survivalHigh', percent],
    ['First arrival', 'firstArrival', date],
    ['Median arrival', 'medianArrival', date],
    ['Last arrival', 'lastArrival', date],
  ],
  'The mean bird': [
    ['Flight (h)', 'flightHours'],
    ['Stopover (h)', 'stopoverHours'],
    ['Nights waited', 'nightsWaited'],
    ['Water crossings', 'crossings'],
    ['Distance (km)', 'distance'],
  ],
};

/** The many columns of some results, turned into short tables with a column for each result. */
export function figureTables(results: Result[]): { title: string; rows: string[][] }[] {
  return Object.entries(TABLES).map(([title, rows]) => ({
    title,
    rows: rows.map(([heading, key, say = formatCell]) => [
      heading,
      ...results.map((result) => say(result[key])),
    ]),
  }));
}
