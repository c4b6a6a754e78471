import type { TableOutput } from '../studies/outputs.ts';
import { NUMBER_BYTES, printNumber, printText } from './number-printer.ts';

const CELLS_AT_ONCE = 2 ** 18;
const [COMMA, LF] = [0x2c, 0x0a];

/** A table's file, piece by piece. Each is valid until the next. */
export function* tableBytes(
  { rows, format, columns }: TableOutput,
  values: Float64Array[],
): Generator<Uint8Array> {
  const head =
    format === 'mtx'
      ? `%%MatrixMarket matrix array real general\n${rows} ${columns.length}`
      : columns.map(({ heading }) => heading).join(',');
  yield new TextEncoder().encode(`${head}\n`);
  const all = columns.map(({ labels, digits }, index) => ({
    labels,
    digits,
    values: values[index],
  }));
  const widest = Math.max(
    NUMBER_BYTES,
    ...all.flatMap(({ labels = [] }) => labels.map(({ length }) => length)),
  );
  // Matrix Market has one column after another.
  const groups = format === 'mtx' ? all.map((column) => [column]) : [all];
  const rowsAtOnce = Math.min(rows, Math.ceil(CELLS_AT_ONCE / groups[0].length));
  const bytes = new Uint8Array(rowsAtOnce * groups[0].length * (widest + 1));
  for (const group of groups) {
    for (let first = 0; first < rows; first += rowsAtOnce)
      yield bytes.subarray(0, printRows(group, first, Math.min(rows, first + rowsAtOnce), bytes));
  }
}

function printRows(
  columns: { labels?: string[]; digits?: number; values: Float64Array }[],
  first: number,
  end: number,
  bytes: Uint8Array,
): number {
  let at = 0;
  for (let row = first; row < end; row++) {
    for (const { labels, digits, values } of columns) {
      const label = labels?.[values[row]];
      at =
        label === undefined
          ? printNumber(values[row], digits, bytes, at)
          : printText(label, bytes, at);
      bytes[at++] = COMMA;
    }
    bytes[at - 1] = LF;
  }
  return at;
}
