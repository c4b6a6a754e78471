import { sha256 } from '../../bytes.ts';
import { inFile, InputError } from '../../errors.ts';
import type { Bounds } from '../../geography/sphere.ts';
import type { LoadedTracks } from '../../models/tracks-model.ts';
import { isArchive, unpack } from '../archive.ts';
import { stemOf, type NamedBytes } from '../terrain-file.ts';
import { readFixes, type Fixes } from './fixes.ts';
import { headingLine } from './headings.ts';

/** A string can hold little more. */
const MAX_TEXT_BYTES = 5e8;

/** Reads a table in Movebank's layout, perhaps compressed. */
export async function readTracks(file: NamedBytes): Promise<LoadedTracks> {
  try {
    const { bytes } = isArchive(file) ? onlyTable(await unpack(file)) : file;
    if (bytes.length > MAX_TEXT_BYTES) {
      throw new InputError(
        'its text is above the limit of 500 MB. Export fewer animals or a shorter period',
      );
    }
    const name = stemOf(file.name);
    const fixes = readFixes(bytes, name);
    const { times, notes } = fixes;
    if (times.length === 0) throw new InputError('it has no visible row with a place and a time');
    return {
      kind: 'tracks',
      name,
      source: {
        file: file.name,
        format: 'Movebank CSV',
        sha256: await sha256(file.bytes),
        options: {},
      },
      notes,
      fixes: times.length,
      period: rangeOf(times),
      bounds: boundsOfFixes(fixes),
      ...sorted(fixes),
    };
  } catch (error) {
    throw inFile(file.name, error);
  }
}

/** Movebank's archives also hold reference data and terms of use. */
function onlyTable(members: NamedBytes[]): NamedBytes {
  const tables = members.length > 1 ? members.filter(({ bytes }) => headingLine(bytes)) : members;
  if (tables.length === 1) return tables[0];
  throw new InputError(`it holds ${tables.length} tables of fixes. Unpack it, and open each`);
}

function sorted({ names, owners, times, longitudes, latitudes }: Fixes) {
  const individuals = names.toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const rankOf = new Map(individuals.map((name, rank) => [name, rank]));
  const ranks = names.map((name) => rankOf.get(name) ?? 0);
  const order = [...owners.keys()].sort(
    (a, b) => ranks[owners[a]] - ranks[owners[b]] || times[a] - times[b],
  );
  const starts = new Uint32Array(names.length + 1);
  order.forEach((fix, place) => (starts[ranks[owners[fix]] + 1] = place + 1));
  const inOrder = (values: Float64Array) => values.map((_, place) => values[order[place]]);
  return {
    individuals,
    starts,
    times: inOrder(times),
    longitudes: inOrder(longitudes),
    latitudes: inOrder(latitudes),
  };
}

function rangeOf(values: Float64Array): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The box goes across the date line where that makes it narrower. */
function boundsOfFixes({ longitudes, latitudes }: Fixes): Bounds {
  const [south, north] = rangeOf(latitudes);
  const plain = rangeOf(longitudes);
  const across = rangeOf(longitudes.map((degrees) => (degrees < 0 ? degrees + 360 : degrees)));
  const isNarrower = plain[1] - plain[0] > Math.max(180, across[1] - across[0]);
  const [west, east] = isNarrower ? across : plain;
  return { west, south, east, north };
}
