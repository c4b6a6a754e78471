import { sha256 } from '../bytes.ts';
import { inFile, InputError } from '../errors.ts';
import { loadedMesh, type LoadedMesh } from '../models/mesh-model.ts';
import type { ReadOptions } from '../models/origin.ts';
import { cardsOf, type Include } from './deck/cards.ts';
import { readDeck } from './deck/deck-reader.ts';
import { DeckError } from './deck/place.ts';
import { readGmsh } from './gmsh/gmsh-reader.ts';
import type { MeshFile } from './mesh-draft.ts';
import { meshFormatOf, REFUSED_FORMATS } from './mesh-formats.ts';
import { stemOf, type NamedBytes } from './terrain-file.ts';
import { readVtu } from './vtu/vtu-reader.ts';

export { includesOf } from './deck/cards.ts';
export { looksLikeMesh } from './mesh-formats.ts';

/** Reads a deck, or a Gmsh or VTU mesh. `include` takes a path from the deck's folder, and throws an InputError where there is no such file. */
export async function readMesh(
  file: NamedBytes,
  options: ReadOptions,
  include: Include,
): Promise<LoadedMesh> {
  try {
    const { files, read } = await readerOf(file, include);
    // The hashes are worked out on other threads meanwhile.
    const hashes = Promise.all(files.map(({ bytes }) => sha256(bytes)));
    const { format, notes, mesh, analysis, ...rest } = read();
    const [own, ...included] = await hashes;
    const whole = new TextEncoder().encode([own, ...included].join('\n'));
    const hash = included.length > 0 ? await sha256(whole) : own;
    const source = { file: file.name, format, sha256: hash, options };
    return loadedMesh({ name: stemOf(file.name), source, notes }, { mesh, analysis }, rest);
  } catch (error) {
    throw error instanceof DeckError ? error : inFile(file.name, error);
  }
}

async function readerOf(
  file: NamedBytes,
  include: Include,
): Promise<{ files: NamedBytes[]; read: () => MeshFile }> {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError('the file is empty');
  const format = meshFormatOf(name, bytes);
  if (format === 'gmsh') return { files: [file], read: () => readGmsh(bytes) };
  if (format === 'vtu') return { files: [file], read: () => readVtu(bytes) };
  if (format && format !== 'deck') throw new InputError(REFUSED_FORMATS[format]);
  if (/\.(gz|zip)$/i.test(name)) throw new InputError('this is an archive. Unpack it first');
  if (!format) throw new InputError('this is not a deck (.inp), a Gmsh mesh (.msh) or a VTU file');
  if (bytes.subarray(0, 4096).includes(0))
    throw new InputError('this is not UTF-8 text. Save the deck in UTF-8');
  const { cards, sources } = await cardsOf(file, include);
  return { files: sources, read: () => readDeck(cards) };
}
