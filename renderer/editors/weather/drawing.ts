import type { Parameters } from '#engine/studies/migration/parameters.ts';
import type { Edits, Layer } from '#engine/weather/edits/schema.ts';

/** The study's parameters that are drawn on the map. */
export const DRAWN = [
  'edits',
  'start',
  'startRadius',
  'startRegion',
  'goal',
  'goalRadius',
  'goalRegion',
  'goalLatitude',
] as const;
export type Drawn = (typeof DRAWN)[number];
export type Drawing = Partial<Pick<Parameters, Drawn>> & { edits: Edits };

export const areDrawnAlike = (a: Record<string, unknown>, b: Record<string, unknown>) =>
  DRAWN.every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key]));

/** A parameter that is given as undefined is cleared. */
export type Change = Partial<Drawing>;

export type End = 'start' | 'goal';
/** A layer, by its place in the list, or an end of the journey. */
export type Selection = number | End | 'goalLatitude';

export const TITLES: Record<Layer['kind'], string> = {
  low: 'Low',
  high: 'High',
  front: 'Front',
  flow: 'Flow',
  wind: 'Wind change',
  heading: 'Headings',
};

export const nameOf = (layer: Layer) => layer.name ?? TITLES[layer.kind];

/** "Low 1", or the next number that is free. */
export function unusedName(stem: string, edits: Edits): string {
  const bare = stem.replace(/ \d+$/, '').slice(0, 75);
  let number = 1;
  while (edits.some(({ name }) => name === `${bare} ${number}`)) number++;
  return `${bare} ${number}`;
}

export function without(selection: Selection, { edits }: Drawing): Change {
  if (typeof selection === 'number') return { edits: edits.toSpliced(selection, 1) };
  if (selection === 'goalLatitude') return { goalLatitude: undefined };
  return { [selection]: undefined, [`${selection}Region`]: undefined };
}
