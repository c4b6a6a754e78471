import { readPoints } from '#engine/formats/points/points-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { interpolation } from '#engine/studies/mls/study.ts';
import { outcomeOf } from './analysis.ts';

export const csvOf = (headings, rows) => `${[headings, ...rows].join('\n')}\n`;

/** `headings` is a line, and each row a list. */
export function tableOf(headings, rows, name = 'points.csv') {
  return readPoints(streamed(name, new TextEncoder().encode(csvOf(headings, rows))));
}

/** The outcome, with each table as an object of its columns. */
export async function interpolated(inputs, given, device) {
  const outcome = await outcomeOf(interpolation, inputs, given, device);
  for (const [name, { format, columns }] of Object.entries(outcome.described)) {
    if (format !== 'csv') continue;
    outcome[name] = Object.fromEntries(
      columns.map(({ heading }, i) => [heading, outcome[name][i]]),
    );
  }
  return outcome;
}

/** Samples a field at some places, and interpolates it at others. */
export async function sampledAt(places, field, queries, given, device) {
  const axes = given.coordinates === 'degrees' ? ['lon', 'lat', 'z'] : ['x', 'y', 'z'];
  const headings = axes.slice(0, places[0].length).join();
  const points = await tableOf(
    `${headings},v`,
    places.map((place) => [...place, field(place)]),
  );
  const at = await tableOf(headings, queries);
  return interpolated(
    { points, at },
    { ...(places[0].length > 2 && { z: 'z' }), ...given },
    device,
  );
}

/** Franke's (1979) test function on the unit square. */
export const franke = ([x, y]) =>
  0.75 * Math.exp(-((9 * x - 2) ** 2 + (9 * y - 2) ** 2) / 4) +
  0.75 * Math.exp(-((9 * x + 1) ** 2) / 49 - (9 * y + 1) / 10) +
  0.5 * Math.exp(-((9 * x - 7) ** 2 + (9 * y - 3) ** 2) / 4) -
  0.2 * Math.exp(-((9 * x - 4) ** 2) - (9 * y - 7) ** 2);
