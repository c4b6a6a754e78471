import { inFile, InputError } from '../../errors.ts';
import type { ReadOptions } from '../../models/origin.ts';
import type { LoadedPoints } from '../../models/points-model.ts';
import type { Reference } from '../../raster/crs.ts';
import { isGzip, isZip, unpack } from '../archive.ts';
import { isSidecar, isSidecarOf, sidecarText } from '../sidecars.ts';
import { gunzipped, streamed, type StreamedFile } from '../streamed-file.ts';
import { stemOf, type NamedBytes } from '../terrain-file.ts';
import { axesIn } from './axis-names.ts';
import { blankMarkers } from './markers.ts';
import { PieceReader } from './piece-reader.ts';
import type { PointsTable } from './points-table.ts';
import { isLas, isPly } from './signatures.ts';
import { readTextPoints } from './text-points.ts';

const MAX_ZIP_BYTES = 2e9;
const POINTS_NAME = /\.(csv|tsv|xyz|dat|gslib|pts|ply|la[sz])$/i;

/** Reads any file of points, perhaps compressed. `sidecars` may hold the files that lay beside it. */
export async function readPoints(
  file: StreamedFile,
  options: ReadOptions = {},
  sidecars: NamedBytes[] = [],
): Promise<LoadedPoints> {
  try {
    const { table, packed } = await decode(file, options);
    const { format, points, columns, sample, classes } = table;
    if (points === 0) throw new InputError('it holds no points');
    const notes = [...table.notes, ...blankMarkers(table, options.nodata)];
    if (options.classes && !classes)
      notes.push('Only LAS and LAZ files have classes, so every point is kept.');
    const names = distinct(table.names);
    const overflowed = columns.findIndex(
      ({ statistics }) => !Number.isFinite(statistics.mean ?? 0),
    );
    if (overflowed >= 0)
      throw new InputError(`the values of ${names[overflowed]} are too large to add up`);
    return {
      kind: 'points',
      name: stemOf(file.name),
      source: { file: file.name, format, sha256: await file.sha256(), options },
      notes,
      points,
      columns: columns.map(({ statistics }, at) => {
        const word = table.words?.get(at);
        return { name: names[at], ...statistics, ...(word && { word }) };
      }),
      sample,
      ...(classes && { classes }),
      reference: await referenceFor(table, [...packed, ...sidecars]),
      values: columns.map(({ values, statistics }) =>
        statistics.mean === null ? new Uint8Array() : values,
      ),
    };
  } catch (error) {
    throw inFile(file.name, error);
  }
}

/** `packed` are the sidecars that came in its archive. */
async function decode(
  file: StreamedFile,
  options: ReadOptions,
  isMember = false,
): Promise<{ table: PointsTable; packed: NamedBytes[] }> {
  const outer = new PieceReader(file.pieces());
  const signature = await outer.peek(4);
  if (!isMember && isZip(signature)) {
    if (Number.isFinite(file.size) && file.size > MAX_ZIP_BYTES)
      throw new InputError('this zip is above the limit of 2 GB. Unpack it first');
    const members = await unpack({ name: file.name, bytes: await outer.take(MAX_ZIP_BYTES) });
    const { name, bytes } = onlyTable(members);
    const { table } = await decode(streamed(name, bytes), options, true);
    return { table, packed: members.filter((member) => isSidecarOf(member.name, name)) };
  }
  const reader = isGzip(signature) ? new PieceReader(gunzipped(outer.rest())) : outer;
  const table = await readTable(file.name, reader, options, () => outer.position / file.size);
  // The hash is of the whole file.
  await reader.skip(Infinity);
  return { table, packed: [] };
}

async function readTable(
  name: string,
  reader: PieceReader,
  options: ReadOptions,
  share: () => number,
): Promise<PointsTable> {
  const start = await reader.peek(4096);
  if (start.length === 0) throw new InputError('the file is empty');
  if (isLas(start)) return (await import('./las-points.ts')).readLas(reader, options.classes);
  if (isPly(start)) return (await import('./ply-points.ts')).readPly(reader);
  if (!start.includes(0)) return readTextPoints(name, reader, share, options.decimal);
  throw new InputError(
    'this is neither LAS, LAZ, PLY nor UTF-8 text. Save a table as CSV, in UTF-8',
  );
}

function onlyTable(members: NamedBytes[]): NamedBytes {
  if (members.some(({ name }) => /^(\[Content_Types\]\.xml|content\.xml)$/.test(name)))
    throw new InputError('this is a workbook. Save its sheet of points as CSV');
  const candidates = members.filter(({ name }) => !isSidecar(name));
  const named = candidates.filter(({ name }) => POINTS_NAME.test(name));
  const tables = named.length > 0 ? named : candidates;
  if (tables.length === 1) return tables[0];
  throw new InputError(`it holds ${tables.length} files. Unpack it, and open the file of points`);
}

function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((wanted) => {
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
    taken.add(name);
    return name;
  });
}

async function referenceFor(table: PointsTable, sidecars: NamedBytes[]): Promise<Reference | null> {
  const { names, columns, systems = [] } = table;
  const prj = sidecarText(sidecars, 'prj');
  if (systems.length === 0 && !prj) return null;
  const [{ referenceIn, referenceOf }, { readPrj }] = await Promise.all([
    import('../../raster/crs.ts'),
    import('../prj.ts'),
  ]);
  const { geoKeys = {}, unit } = readPrj(prj);
  const [x, y] = axesIn(names).map(
    (named, axis) => columns.at(named < 0 ? axis : named)?.statistics.mean ?? 0,
  );
  for (const keys of [...systems, geoKeys]) {
    const reference = await referenceOf(keys, [x, y]);
    if (reference) return reference;
  }
  return unit ? referenceIn(unit) : null;
}
