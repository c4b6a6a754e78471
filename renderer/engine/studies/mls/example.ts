import type { z } from 'zod';
import type { NamedBytes } from '../../formats/terrain-file.ts';
import { heightAt, noise } from '../../raster/fold-belt.ts';
import type { parametersSchema } from './parameters.ts';

type Given = z.input<typeof parametersSchema>;

/** Somewhere in a UTM zone, so that the coordinates are as large as real ones. */
const [EAST, NORTH] = [480_000, 4_520_000];

function table(name: string, lines: string[]): NamedBytes {
  return { name, bytes: new TextEncoder().encode(`${lines.join('\n')}\n`) };
}

/** Park and Miller's generator, from 0 to 1. */
function generator(): () => number {
  let state = 2018;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export const SURVEY_STUDY = { value: 'height', degree: 2, cell: 20 } satisfies Given;

/** Heights of a part of the fold belt, thinner under its forests, and with none on a lake. */
export function exampleSurvey(): NamedBytes {
  const next = generator();
  const lines = ['east,north,height'];
  while (lines.length <= 20_000) {
    const [x, y] = [12_000 * next(), 9000 * next()];
    const isLake = Math.hypot((x - 8300) / 1.6, y - 2900) < 750 + 500 * noise(x / 900, y / 900);
    if (isLake || next() > 0.65 + noise(x / 2500, y / 2500)) continue;
    const height = heightAt(7000 + x, 6000 + y) + next() - 0.5;
    lines.push([EAST + x, NORTH + y, height].map((value) => value.toFixed(2)).join());
  }
  return table('ground-survey.csv', lines);
}

export const BOREHOLE_STUDY = {
  z: 'z',
  value: 'copper',
  neighbours: 32,
  dip: 20,
  verticalScale: 8,
  cell: 10,
  cellHeight: 4,
} satisfies Given;

/** Assays, in percent, through a lens of ore that dips 20° to the east. */
export function exampleBoreholes(): NamedBytes {
  const next = generator();
  const lines = ['hole,x,y,z,copper'];
  for (let hole = 0; hole < 108; hole++) {
    const [east, north] = [hole % 12, Math.floor(hole / 12)].map(
      (place) => 50 * place + 20 * next(),
    );
    const lean = [next(), next()].map((share) => 0.2 * share - 0.1);
    for (let depth = 2; depth < 300; depth += 4) {
      const [x, y] = [east + lean[0] * depth, north + lean[1] * depth];
      const across = (depth - 150 - 0.364 * (x - 285) + 25 * noise(x / 200, y / 200)) / 24;
      const lens = Math.exp(-(across ** 2) - ((x - 285) / 220) ** 2 - ((y - 210) / 160) ** 2);
      const copper = (0.05 + 2.4 * lens) * (0.85 + 0.3 * next());
      const place = [EAST + x, NORTH + y, 600 - depth].map((value) => value.toFixed(2));
      lines.push([`DH${hole + 1}`, ...place, copper.toFixed(3)].join());
    }
  }
  return table('boreholes.csv', lines);
}
