import type { z } from 'zod';
import type { Place } from '../geography/sphere.ts';
import type { Calm } from './calm.ts';
import { editsSchema, type Edits } from './edits/schema.ts';
import { DAY, formatTime, parseTime } from './time.ts';

// A made-up September over North America. Lows cross Canada every four or five days. Each trails a
// cold front, and behind it a high brings the north winds on which birds leave.

export const AUTUMN_AIR: Calm = {
  southWest: [-135, 10],
  northEast: [-54, 70],
  from: '2025-09-01',
  days: 30,
  cell: 0.75,
};

type Written = z.input<typeof editsSchema>;

/** The day on which each reaches the Pacific coast, its latitude there, its depth, and its days to Labrador. */
const CYCLONES = [
  [-3, 54, 16, 6],
  [1.5, 57, 20, 6.5],
  [6, 51, 15, 6],
  [10, 56, 24, 5.5],
  [14.5, 53, 18, 6.5],
  [19, 49, 22, 6],
  [23, 55, 26, 5.5],
  [27.5, 52, 19, 6],
];

const autumnDay = (day: number) => formatTime(parseTime(AUTUMN_AIR.from) + day * DAY);

/** Through the places at even steps. */
const trackThrough = (places: Place[], day: number, days: number) =>
  places.map((at, n) => ({ time: autumnDay(day + (days * n) / (places.length - 1)), at }));

const belt = (south: number, north: number): Place[] => [
  [-150, south],
  [-40, south],
  [-40, north],
  [-150, north],
];

function cyclone([day, latitude, depth, days]: number[]): Written {
  const path: Place[] = [
    [-132, latitude],
    [-113, latitude - 1],
    [-94, latitude - 3],
    [-75, latitude - 1],
    [-54, latitude + 4],
  ];
  const beside = (east: number, north: number) =>
    trackThrough(
      path.map(([x, y]) => [x + east, y + north]),
      day,
      days,
    );
  const cold: Place[] = [
    [8, 8.5],
    [6, 2],
    [-1, -3.5],
    [-13, -7],
  ];
  const warm: Place[] = [
    [-6, 2],
    [0.5, 0.5],
    [5.5, -2.5],
  ];
  const ridge: Place[] = [
    [-128, latitude + 2],
    [-108, latitude - 3],
    [-92, latitude - 10],
    [-76, latitude - 13],
    [-58, latitude - 13],
  ];
  const fade = 24;
  return [
    { kind: 'low', depth, radius: 1300, rain: depth / 6, fade, track: beside(0, 0) },
    {
      kind: 'front',
      line: cold,
      rain: depth / 3,
      depth: 2,
      width: 450,
      fade,
      track: beside(-7, -10),
    },
    {
      kind: 'front',
      type: 'warm',
      line: warm,
      rain: 3,
      depth: 1,
      width: 500,
      fade,
      track: beside(8, -3),
    },
    { kind: 'high', rise: 10, radius: 1900, fade, track: trackThrough(ridge, day + 2, days + 1) },
  ];
}

export function autumnLayers(): Edits {
  const tropical: Place[] = [
    [-58, 14],
    [-68, 17],
    [-76, 23],
    [-77, 30],
    [-70, 37],
    [-56, 44],
  ];
  return editsSchema.parse([
    { kind: 'flow', name: 'Westerlies', region: belt(44, 58), edge: 1500, speed: 5, towards: 100 },
    { kind: 'flow', name: 'Trade winds', region: belt(8, 20), edge: 1100, speed: 6, towards: 260 },
    { kind: 'high', name: 'Bermuda high', at: [-58, 31], rise: 8, radius: 2800 },
    { kind: 'high', name: 'Pacific high', at: [-140, 35], rise: 9, radius: 2400 },
    ...CYCLONES.flatMap(cyclone),
    {
      kind: 'low',
      name: 'Tropical storm',
      depth: 22,
      radius: 600,
      rain: 15,
      fade: 36,
      track: trackThrough(tropical, 13, 8),
    },
  ] satisfies Written);
}
