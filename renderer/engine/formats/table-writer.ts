import type { TableOutput } from '../studies/outputs.ts';

const ROWS_AT_ONCE = 2 ** 16;

/** A table's file, piece by piece. Every number has the fewest digits that read back as itself. */
export function* tableText(output: TableOutput, columns: Float64Array[]): Generator<string> {
  const { rows, format } = output;
  if (format === 'mtx') {
    yield `%%MatrixMarket matrix array real general\n${rows} ${columns.length}\n`;
    for (const column of columns) {
      for (let row = 0; row < rows; row += ROWS_AT_ONCE)
        yield `${column.subarray(row, row + ROWS_AT_ONCE).join('\n')}\n`;
    }
    return;
  }
  yield `${output.columns.map(({ heading }) => heading).join(',')}\n`;
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    const lines = Array.from({ length: Math.min(ROWS_AT_ONCE, rows - first) }, (_, row) =>
      output.columns
        .map(({ labels }, at) => labels?.[columns[at][first + row]] ?? columns[at][first + row])
        .join(','),
    );
    yield `${lines.join('\n')}\n`;
  }
}
