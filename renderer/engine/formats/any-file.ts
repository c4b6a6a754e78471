import { attempt, InputError } from '../errors.ts';
import type { Loaded, Reading } from '../models/kinds.ts';
import { startsIn } from './archive.ts';
import { isAsciiGrid } from './ascii-grid.ts';
import { looksLikeMatrix } from './matrix-file.ts';
import { looksLikeMesh } from './mesh-formats.ts';
import { readNumberTable } from './number-table.ts';
import { namesAxes } from './points/axis-names.ts';
import { isLas, isPly } from './points/signatures.ts';
import { layoutOf } from './points/text-layout.ts';
import { MAX_EXPANSION, PIECE_BYTES, type StreamedFile } from './streamed-file.ts';
import { looksLikeTracks } from './tracks/headings.ts';
import { isXyz, mayBeGrid } from './xyz.ts';

/** A table with no headings and more columns than this is rows of heights. */
const MAX_BARE_COLUMNS = 12;
const MAX_LANDSCAPE_BYTES = 2 ** 31;

/** Reads a file that could be anything but weather, by its name and its first bytes. */
export async function readAsItSeems(
  file: Pick<StreamedFile, 'name' | 'size'>,
  start: Uint8Array,
  read: (kind: Reading) => Promise<Loaded>,
): Promise<Loaded> {
  const kind = kindOf(file, start.subarray(0, PIECE_BYTES));
  if (kind !== 'either') return read(kind);
  // Only the whole of a table shows whether its points make a grid.
  return read('landscape').catch((error: unknown) => {
    if (error instanceof InputError) return read('points');
    throw error;
  });
}

/** Whichever reader gets the file reports its faults. */
function kindOf({ name, size }: Pick<StreamedFile, 'name' | 'size'>, start: Uint8Array) {
  const inner = startsIn(start).at(0);
  if (/\.(la[sz]|ply)(\.gz|\.zip)?$/i.test(name) || (inner && (isLas(inner) || isPly(inner))))
    return 'points';
  if (looksLikeTracks(start)) return 'tracks';
  if (looksLikeMesh(name, start)) return 'mesh';
  const isText = inner && !inner.subarray(0, 4096).includes(0);
  // A decimal mark that is in doubt makes no difference here.
  const layout = isText && attempt(() => layoutOf(inner, 'point'));
  if (layout && layout.isGslib) return 'points';
  if (looksLikeMatrix(name, start)) return 'matrix';
  if (!layout) return 'landscape';

  const { headings, columns } = layout;
  const isWhole = inner.length === size;
  const lines = isWhole ? inner : inner.subarray(0, inner.lastIndexOf(10) + 1 || undefined);
  const table = attempt(() => readNumberTable(lines));
  if (table && isAsciiGrid(table)) return 'landscape';
  if (table && isXyz(table)) {
    const bytes = inner === start ? size : size * MAX_EXPANSION;
    const rows = (2 * table.rowLengths.length * bytes) / lines.length;
    const isScattered = attempt(() => mayBeGrid(table, rows)) === false;
    return isScattered || size >= MAX_LANDSCAPE_BYTES ? 'points' : 'either';
  }
  if (table && headings && namesAxes(headings)) return 'points';
  return headings || columns <= MAX_BARE_COLUMNS ? 'either' : 'landscape';
}
