import { ringsIn } from '#engine/geography/coasts.ts';
import type { Place } from '#engine/geography/sphere.ts';
import type { LoadedTracks } from '#engine/models/tracks-model.ts';
import type { Lens } from './lens.ts';
import type { Palette } from './palette.ts';
import { pathOf, stroke, unbroken, type Pen } from './pen.ts';
import { placeAt, type Track } from './track.ts';

/** An observed animal. Its `line` is thinned for drawing. */
export interface Individual extends Track {
  name: string;
  line: Place[];
}

const MOST_DRAWN_FIXES = 60_000;

export function individualsOf(tracks: LoadedTracks): Individual[] {
  const stride = Math.ceil(tracks.fixes / MOST_DRAWN_FIXES);
  return tracks.individuals.map((name, index) => {
    const [times, longitudes, latitudes] = [tracks.times, tracks.longitudes, tracks.latitudes].map(
      (values) => values.subarray(tracks.starts[index], tracks.starts[index + 1]),
    );
    const line = Array.from(
      { length: Math.ceil((times.length - 1) / stride) + 1 },
      (_, step): Place => {
        const fix = Math.min(step * stride, times.length - 1);
        return [longitudes[fix], latitudes[fix]];
      },
    );
    return { name, times, longitudes, latitudes, line: unbroken(line) };
  });
}

export const colourOfIndividual = ({ observed }: Palette, index: number) =>
  observed[index % observed.length];

export function paintObserved(pen: Pen, lens: Lens, palette: Palette, all: Individual[]): void {
  for (const [index, { line }] of all.entries())
    stroke(
      pen,
      pathOf(lens, ringsIn(lens.bounds, [line])),
      colourOfIndividual(palette, index),
      1.4,
    );
}

/** An animal is named where it is at this time, or else where it was last seen. */
export function whereabouts(individual: Individual, time: number) {
  const now = placeAt(individual, time);
  return {
    place: now ?? individual.line[individual.line.length - 1],
    isPresent: now !== undefined,
  };
}
