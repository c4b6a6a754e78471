import * as h5 from 'h5wasm';
import { InputError, messageOf } from '../../../errors.ts';
import type { SeekableFile } from '../../seekable-file.ts';
import {
  NUMBER_TYPES,
  storedOf,
  type Attributes,
  type Dataset,
  type NamedArray,
  type NumberType,
  type Stored,
} from './dataset.ts';

// NetCDF-4 is HDF5, in which a dimension is a "scale" attached to the arrays that have it.

/** Each has its caches, and a data set may be thousands of files. */
const MAX_OPEN_FILES = 16;
const [INTEGER, FLOAT, STRING] = [0, 1, 3];
/** Deflate, shuffle, Fletcher-32, szip, N-bit and scale-offset. Any other is a plug-in. */
const LAST_BUILT_IN_FILTER = 6;
const BARE_DIMENSION = 'This is a netCDF dimension but not a netCDF variable';

type Library = Awaited<typeof h5.ready>;

/** The members of a file in Emscripten's memory that make it read from elsewhere. */
interface VirtualFile {
  usedBytes: number;
  stream_ops: object;
}

/** The least lately used first. */
const opened = new Map<SeekableFile, h5.File>();
let mounted = 0;

export async function readHdf5(file: SeekableFile): Promise<Dataset> {
  const library = await h5.ready;
  // Otherwise it prints its complaints, and goes on with whatever was in memory.
  library.activate_throwing_error_handler();
  return using(library, file, (root) => {
    const dataset: Dataset = { format: 'NetCDF-4', arrays: [], attributesOf: new Map() };
    for (const path of root.paths()) {
      const entity = root.get(path);
      if (!(entity instanceof h5.Dataset)) continue;
      const attributes = attributesOf(entity);
      if (String(attributes.get('NAME')).startsWith(BARE_DIMENSION)) continue;
      const name = nameOf(path);
      dataset.attributesOf.set(name, attributes);
      const { shape, chunks } = entity.metadata;
      const type = typeOf(entity.metadata);
      if (!type || !shape) continue;
      const dimensions = shape.map((length, place) => {
        if (attributes.get('CLASS') === 'DIMENSION_SCALE' && place === 0) return name;
        const scale = entity.get_attached_scales(place).at(0);
        return scale ? nameOf(scale) : `${length} unnamed`;
      });
      const plugIn = entity.filters.find(({ id }) => id > LAST_BUILT_IN_FILTER);
      const read: NamedArray['read'] = (start, count) => {
        if (plugIn) {
          throw new InputError(
            `${name} is compressed with ${plugIn.name || `filter ${plugIn.id}`}, which cannot be ` +
              'read here. Convert the file with: nccopy -F none -d 1 IN.nc OUT.nc',
          );
        }
        return using(library, file, ({ file_id }) => {
          const source = new h5.Dataset(file_id, path);
          if (shape.length === 0) return Float64Array.of(Number(source.value));
          const box = start.map((first, own): [number, number] => [first, first + count[own]]);
          return storedOf(source.slice(box) as Stored);
        });
      };
      dataset.arrays.push({ name, type, dimensions, shape, chunks, attributes, read });
    }
    return dataset;
  });
}

const nameOf = (path: string) => path.replace(/^\//, '').replace('_nc4_non_coord_', '');

function typeOf({ type, size, signed }: h5.Metadata): NumberType | undefined {
  const name = `${type === FLOAT ? 'float' : signed ? 'int' : 'uint'}${8 * size}`;
  return [INTEGER, FLOAT].includes(type) && name in NUMBER_TYPES ? (name as NumberType) : undefined;
}

function attributesOf(entity: h5.Dataset): Attributes {
  const attributes: Attributes = new Map();
  for (const [name, attribute] of Object.entries(entity.attrs)) {
    const type = typeOf(attribute.metadata);
    if (!type && attribute.metadata.type !== STRING) continue;
    const { value } = attribute;
    if (value === null) continue;
    if (!type) attributes.set(name, [value as string | string[]].flat().join(' '));
    else if (ArrayBuffer.isView(value)) attributes.set(name, storedOf(value as Stored));
    else attributes.set(name, storedOf(new NUMBER_TYPES[type](1).fill(value as never)));
  }
  return attributes;
}

function using<Result>(
  library: Library,
  file: SeekableFile,
  use: (root: h5.File) => Result,
): Result {
  try {
    const root = opened.get(file) ?? open(library, file);
    opened.delete(file);
    opened.set(file, root);
    return use(root);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const fault = /truncated file/.test(messageOf(error)) ? 'cut short' : 'damaged';
    throw new InputError(`the NetCDF-4 file is ${fault}. Download or copy it again`, {
      cause: error,
    });
  }
}

/** The library sees a file of the right size, whose bytes are fetched as it asks for them. */
function open({ FS }: Library, file: SeekableFile): h5.File {
  for (const [oldest, root] of opened) {
    if (opened.size < MAX_OPEN_FILES) break;
    opened.delete(oldest);
    root.close();
  }
  const path = `/weather-${mounted++}`;
  FS.writeFile(path, '');
  const node = FS.lookupPath(path, {}).node as unknown as VirtualFile;
  node.usedBytes = file.size;
  node.stream_ops = {
    ...node.stream_ops,
    read(_stream: unknown, heap: Int8Array, at: number, length: number, position: number) {
      const bytes = file.read(position, length);
      new Uint8Array(heap.buffer).set(bytes, at);
      return bytes.length;
    },
  };
  try {
    return new h5.File(path, 'r');
  } finally {
    FS.unlink(path);
  }
}
