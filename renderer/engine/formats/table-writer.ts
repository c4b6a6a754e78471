import type { TableOutput } from '../studies/outputs.ts';
import { NUMBER_BYTES, printNumber, printText } from './number-printer.ts';

type Column = Pick<TableOutput['columns'][number], 'labels' | 'digits'> & {
  dateOf?: (time: number) => string;
  values: Float64Array;
};

const ROWS_AT_ONCE = 2 ** 14;
const [COMMA, SPACE, LF] = [0x2c, 0x20, 0x0a];
const encoder = new TextEncoder();

/** A table's file, piece by piece. Each is valid until the next. */
export function* tableBytes(
  { rows, format, columns, shape }: TableOutput,
  values: Float64Array[],
): Generator<Uint8Array> {
  if (format === 'mtx' && !shape) {
    yield encoder.encode(`%%MatrixMarket matrix array real general\n${rows} ${columns.length}\n`);
    for (const column of values) {
      for (let row = 0; row < rows; row += 4 * ROWS_AT_ONCE)
        yield encoder.encode(`${column.subarray(row, row + 4 * ROWS_AT_ONCE).join('\n')}\n`);
    }
    return;
  }
  yield encoder.encode(
    shape
      ? `%%MatrixMarket matrix coordinate real general\n${shape.join(' ')} ${rows}\n`
      : `${columns.map(({ heading }) => heading).join(',')}\n`,
  );
  const all = columns.map(({ labels, digits, dates }, index) => ({
    labels,
    digits,
    dateOf: dates && datePrinter(),
    values: values[index],
  }));
  const widest = Math.max(
    NUMBER_BYTES,
    ...all.flatMap(({ labels = [] }) => labels.map(({ length }) => length)),
  );
  const bytes = new Uint8Array(Math.min(rows, ROWS_AT_ONCE) * all.length * (widest + 1));
  for (let first = 0; first < rows; first += ROWS_AT_ONCE)
    yield bytes.subarray(
      0,
      printRows(all, first, Math.min(rows, first + ROWS_AT_ONCE), shape ? SPACE : COMMA, bytes),
    );
}

/** As Movebank writes them. A table has few dates, each many times over. */
function datePrinter(): (time: number) => string {
  const printed = new Map<number, string>();
  return (time) => {
    let text = printed.get(time);
    if (text === undefined) {
      const date = new Date(1000 * time);
      text = Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 23).replace('T', ' ');
      printed.set(time, text);
    }
    return text;
  };
}

function printRows(
  columns: Column[],
  first: number,
  end: number,
  separator: number,
  bytes: Uint8Array,
): number {
  let at = 0;
  for (let row = first; row < end; row++) {
    for (const { labels, digits, dateOf, values } of columns) {
      const label = dateOf ? dateOf(values[row]) : labels?.[values[row]];
      at =
        label === undefined
          ? printNumber(values[row], digits, bytes, at)
          : printText(label, bytes, at);
      bytes[at++] = separator;
    }
    bytes[at - 1] = LF;
  }
  return at;
}
