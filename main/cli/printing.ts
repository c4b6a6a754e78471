import { SingleBar } from 'cli-progress';
import type { Findings, Study } from '#engine/studies/study.ts';
import { formatCell, formatProgress } from '#engine/wording.ts';

const MAX_PRINTED_ROWS = 12;
/** A table with more is printed on its side. */
const MAX_PRINTED_COLUMNS = 14;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function printTable(rows: string[][]): void {
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  for (const row of rows) {
    // Names come from files, and a terminal would obey control characters in them.
    const line = row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
    console.log(line.replace(/\p{Cc}/gu, ' ').trimEnd());
  }
}

export function printNotes(notes: string[]): void {
  for (const note of notes) console.error(`Note: ${note}`);
}

export function printFindings({ columns }: Study, { results, notes }: Findings): void {
  // Only a series of numbers still makes sense with rows left out.
  const isSeries = typeof results[0]?.[Object.keys(columns)[0]] === 'number';
  const every = isSeries ? Math.ceil(results.length / MAX_PRINTED_ROWS) : 1;
  const shown = results.filter((_, index) => index % every === 0 || index === results.length - 1);
  const headings = Object.values(columns);
  const cells = shown.map((row) => Object.keys(columns).map((key) => formatCell(row[key])));
  printTable(
    headings.length > MAX_PRINTED_COLUMNS
      ? headings.map((heading, column) => [heading, ...cells.map((row) => row[column])])
      : [headings, ...cells],
  );
  if (every > 1)
    console.log(`(${shown.length} of ${results.length} rows. summary.json has them all.)`);
  printNotes(notes);
}

/** Shows a bar on a terminal, and a line every few seconds in a log. */
export async function withProgress<T>(
  work: (progress: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  const bar = new SingleBar({
    format: process.stderr.isTTY ? '{bar} {words}' : '{words}',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    noTTYOutput: true,
    notTTYSchedule: 5000,
    clearOnComplete: true,
    linewrap: true,
  });
  const start = performance.now();
  bar.start(1, 0, { words: '0%' });
  try {
    return await work((fraction) =>
      bar.update(fraction, { words: formatProgress(fraction, (performance.now() - start) / 1000) }),
    );
  } finally {
    bar.stop();
  }
}
