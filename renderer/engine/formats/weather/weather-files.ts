import { inflateSync } from 'fflate';
import { sha256 } from '../../bytes.ts';
import { inFile, InputError } from '../../errors.ts';
import type { Origin, ReadOptions } from '../../models/origin.ts';
import type { Weather } from '../../models/weather-model.ts';
import { isGzip, isZip } from '../archive.ts';
import { seekable, type SeekableFile } from '../seekable-file.ts';
import { gunzipped, joined, PIECE_BYTES } from '../streamed-file.ts';
import { stemOf } from '../terrain-file.ts';
import { zipEntriesOf } from '../zip-entries.ts';
import { assemble } from './assembly.ts';
import { hasWeatherName, weatherFormatOf, type WeatherFormat } from './signatures.ts';
import type { FiledVariable, WeatherFile } from './variable.ts';

const READERS: Record<WeatherFormat, (file: SeekableFile) => Promise<WeatherFile>> = {
  netcdf: async (file) => (await import('./netcdf/netcdf-reader.ts')).readNetcdf(file),
  grib: async (file) => (await import('../grib/grib-reader.ts')).readGrib(file),
};

/** What is compressed as a whole has to be held in memory. */
const MAX_INFLATED_BYTES = 5e8;
/** For all the files together. Beyond it they are sampled, as a run may need little of them. */
const MAX_HASHED_BYTES = 2 ** 27;
const SAMPLES = 64;

/** Several files as one, before any of their variables is given a meaning. */
export interface WeatherFiles extends Origin {
  variables: FiledVariable[];
}

export async function readWeather(
  files: SeekableFile[],
  options: ReadOptions = {},
): Promise<Weather> {
  return assemble(await openWeatherFiles(files, options));
}

export async function openWeatherFiles(
  given: SeekableFile[],
  options: ReadOptions,
): Promise<WeatherFiles> {
  // The order in which they are given must not matter.
  const files = given.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const read: (WeatherFile & { name: string })[] = [];
  let inflated = 0;
  const admit = (bytes: number) => {
    if ((inflated += bytes) > MAX_INFLATED_BYTES)
      throw new InputError(
        'the archives expand to more than 500 MB. Unpack them, and open their files',
      );
  };
  for (const file of files) {
    for (const member of await named(file.name, () => membersOf(file, admit)))
      read.push({ name: member.name, ...(await named(member.name, () => readFile(member))) });
  }
  const names = files.map(({ name }) => name);
  return {
    name: sharedName(names),
    source: {
      file: names[0],
      ...(names.length > 1 && { files: names }),
      format: [...new Set(read.map(({ format }) => format))].join(' and '),
      ...(await fingerprintOf(files)),
      options,
    },
    notes: [...new Set(read.flatMap(({ notes }) => notes))],
    variables: read.flatMap(({ name: file, variables }) =>
      variables.map((variable) => ({
        ...variable,
        file,
        read: (time: number, level: number) => named(file, () => variable.read(time, level)),
      })),
    ),
  };
}

async function named<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw inFile(name, error);
  }
}

function readFile(file: SeekableFile): Promise<WeatherFile> {
  const format = weatherFormatOf(file);
  if (format) return READERS[format](file);
  if (file.size === 0) throw new InputError('the file is empty');
  const isPage = /^\s*[<{]/.test(new TextDecoder().decode(file.read(0, 64)));
  throw new InputError(
    `this is neither NetCDF nor GRIB${isPage ? ', but text such as a server sends when a download fails' : ''}`,
  );
}

/** The Climate Data Store sends a zip of two files where some variables are accumulated. */
async function membersOf(
  file: SeekableFile,
  admit: (bytes: number) => void,
): Promise<SeekableFile[]> {
  const head = file.read(0, 4);
  if (isGzip(head)) {
    const starts = Array(Math.ceil(file.size / PIECE_BYTES)).keys();
    const pieces: Uint8Array[] = [];
    for await (const piece of gunzipped(
      starts.map((own) => file.read(own * PIECE_BYTES, PIECE_BYTES)),
    )) {
      admit(piece.length);
      pieces.push(piece);
    }
    return [seekable(file.name, joined(pieces))];
  }
  if (!isZip(head)) return [file];
  const damaged = () => new InputError('the archive is cut short or damaged');
  const entries = zipEntriesOf(file)?.filter(hasWeatherName);
  if (!entries) throw damaged();
  if (entries.length === 0) throw new InputError('the archive holds no .nc or .grib file');
  return entries.map(({ method, size, packed, ...entry }) => {
    const name = `${entry.name} in ${file.name}`;
    if (method === 0) return { ...packed, name };
    if (method !== 8)
      throw new InputError('it is not deflated, as zips usually are. Unpack it first');
    admit(Math.max(size, packed.size));
    try {
      return seekable(
        name,
        inflateSync(packed.read(0, packed.size), { out: new Uint8Array(size) }),
      );
    } catch {
      throw damaged();
    }
  });
}

/** The SHA-256 of a lone file, or that of the files' own hashes, sorted and a line each. */
async function fingerprintOf(
  files: SeekableFile[],
): Promise<Pick<Origin['source'], 'sha256' | 'modified'>> {
  const encoded = (text: string) => new TextEncoder().encode(text);
  const isSampled = files.reduce((sum, { size }) => sum + size, 0) > MAX_HASHED_BYTES;
  const count = Math.ceil(SAMPLES / files.length) + 1;
  const length = Math.ceil(MAX_HASHED_BYTES / 4 / (count * files.length));
  const hashes: string[] = [];
  for (const file of files) {
    const sampleAt = (place: number) =>
      file.read(Math.floor((place * Math.max(0, file.size - length)) / (count - 1)), length);
    const bytes = isSampled
      ? joined([encoded(`${file.size}\n`), ...Array(count).keys().map(sampleAt)])
      : file.read(0, file.size);
    hashes.push(await sha256(bytes));
  }
  return {
    sha256: files.length > 1 ? await sha256(encoded(hashes.sort().join('\n'))) : hashes[0],
    // Samples may miss an edit, which must not pass for the file that a project already has.
    ...(isSampled && {
      modified: files.reduce((last, own) => Math.max(last, own.modified ?? 0), 0),
    }),
  };
}

/** "ERA5_2020-01-01" of ERA5_2020-01-01_u.nc and ERA5_2020-01-01_tp.nc */
function sharedName(names: string[]): string {
  const stems = names.map((name) => stemOf(name).split(/(?=[-_. ])/));
  const differs = stems[0].findIndex((word, place) => stems.some((own) => own[place] !== word));
  return stems[0].slice(0, differs < 0 ? undefined : differs).join('') || 'weather';
}
