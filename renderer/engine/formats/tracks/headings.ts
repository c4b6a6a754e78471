import { startsIn } from '../archive.ts';

// How a table of tracks is told from other files, and what its columns are.

/** Each column's headings without their case and punctuation, the preferred one first. */
export const HEADINGS = {
  time: ['timestamp', 'timestamps', 'timestamputc', 'datetime', 'date'],
  longitude: ['locationlong', 'longitude', 'long', 'lon', 'coordsx1'],
  latitude: ['locationlat', 'latitude', 'lat', 'coordsx2'],
  individual: ['individuallocalidentifier', 'localidentifier', 'animalid', 'individualid'],
  tag: ['taglocalidentifier', 'tagid'],
  visible: ['visible'],
};
export type Column = keyof typeof HEADINGS;

const MARK = /location[-_. ]?lo?ng|(individual|tag)[-_. ]?local[-_. ]?identifier/i;
const START_BYTES = 2 ** 16;

export function plainHeading(heading: string): string {
  return heading.toLowerCase().replace(/[([].*|[^a-z\d]/g, '');
}

/** The line of headings, which may stand under some titles, and where in the text it starts. */
export function headingLine(bytes: Uint8Array): { line: string; at: number } | undefined {
  const text = new TextDecoder().decode(bytes.subarray(0, START_BYTES));
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (!MARK.test(line)) continue;
    const names = line.split(/[,;\t|]/).map(plainHeading);
    if (HEADINGS.latitude.some((name) => names.includes(name))) return { line, at: index };
  }
  return undefined;
}

/** Whether a file that could be anything holds tracks, by its first bytes. */
export function looksLikeTracks(start: Uint8Array): boolean {
  return startsIn(start).some(headingLine);
}
