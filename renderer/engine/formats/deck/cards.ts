import { InputError } from '../../errors.ts';
import type { NamedBytes } from '../terrain-file.ts';
import { isKeyword } from './keywords.ts';
import { CR, DeckError, keyOf, LF, shown, type Place, type Source } from './place.ts';

export type Include = (path: string) => Promise<Uint8Array>;

/** Whole lines of data. */
export interface Lines extends Place {
  end: number;
}

/** A keyword's line, and the data up to the next. */
export interface Card extends Place {
  /** In capitals with no blanks, as are the keys of the parameters. */
  keyword: string;
  /** For messages: "*SOLID SECTION". */
  title: string;
  parameters: Map<string, { title: string; value: string }>;
  data: Lines[];
}

const [STAR, SPACE, TAB] = [0x2a, 0x20, 0x09];
const MAX_DEPTH = 16;
const MAX_INCLUDES = 10_000;
const MAX_INCLUDED_BYTES = 2 ** 32;
/** A keyword's line that ends in a comma goes on only where the next holds parameters. */
const CONTINUATION =
  /^(?!\s*\*).*=|^\s*(generate|internal|unsorted|steady ?state|nlgeom|perturbation|direct)\s*(,|$)/i;

const decoder = new TextDecoder();

/** The cards of a deck, with those of each included file in its place, and all the files that were read. */
export async function cardsOf(
  file: NamedBytes,
  include: Include,
): Promise<{ cards: Card[]; sources: Source[] }> {
  const cards: Card[] = [];
  const sources: Source[] = [{ ...file, isDeck: true }];
  let included = 0;

  async function take(source: Source, chain: string[]): Promise<void> {
    for (const piece of piecesOf(source)) {
      if ('end' in piece) cards.at(-1)?.data.push(piece);
      else if (piece.keyword !== 'INCLUDE') cards.push(piece);
      else {
        const inner = await includedBy(piece, chain.at(-1) ?? '', include);
        if (chain.includes(inner.name) || chain.length >= MAX_DEPTH)
          throw new DeckError(piece, `${inner.name} includes itself`);
        included += inner.bytes.length;
        if (sources.push(inner) > MAX_INCLUDES || included > MAX_INCLUDED_BYTES)
          throw new DeckError(piece, 'the includes are above the limit of 10,000 files and 4 GiB');
        await take(inner, [...chain, inner.name]);
      }
    }
  }
  await take(sources[0], []);
  return { cards, sources };
}

/** The paths that a deck includes, as it writes them. */
export function includesOf(bytes: Uint8Array): string[] {
  if (bytes.subarray(0, 4096).includes(0)) return [];
  return [...piecesOf({ name: '', bytes, isDeck: true })]
    .map((piece) => ('end' in piece || piece.keyword !== 'INCLUDE' ? '' : pathIn(piece)))
    .filter(Boolean);
}

export function valueOf({ parameters }: Card, key: string): string | undefined {
  return parameters.get(key)?.value;
}

export function required(card: Card, key: string): string {
  const value = valueOf(card, key);
  if (!value) throw new DeckError(card, `${card.title} needs ${key}=`);
  return value;
}

function pathIn(card: Card): string {
  return (valueOf(card, 'INPUT') ?? '').replaceAll('\\', '/');
}

/** A nested include is sought beside the file that names it, and then beside the deck, as the solvers do. */
async function includedBy(card: Card, parent: string, include: Include): Promise<Source> {
  required(card, 'INPUT');
  const path = pathIn(card);
  const beside = /^([a-z]:)?\//i.test(path) ? path : parent.replace(/[^/]*$/, '') + path;
  const read = async (name: string) => ({ name, bytes: await include(name), isDeck: false });
  try {
    return await (beside === path ? read(path) : read(beside).catch(() => read(path)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new DeckError(card, `*INCLUDE failed: ${error.message.replace(/\.$/, '')}`);
  }
}

/** Goes from star to star, so the data between them is not looked at. */
function* piecesOf(source: Source): Generator<Card | Lines> {
  const { bytes } = source;
  const first = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  let start = first;
  for (let star = bytes.indexOf(STAR); star >= 0; star = bytes.indexOf(STAR, star)) {
    let before = star;
    while (bytes[before - 1] === SPACE || bytes[before - 1] === TAB) before--;
    let end = lineEnd(bytes, star);
    if (before === first || bytes[before - 1] === LF || bytes[before - 1] === CR) {
      if (before > start) yield { source, start, end: before };
      if (bytes[star + 1] !== STAR) {
        let text = decoder.decode(bytes.subarray(star + 1, end)).trim();
        for (let line = text; line.endsWith(','); text += line) {
          const next = lineEnd(bytes, end);
          line = decoder.decode(bytes.subarray(end, next)).trim();
          if (!CONTINUATION.test(line)) break;
          end = next;
        }
        yield cardOf({ source, start: star }, text);
      }
      start = end;
    }
    star = end;
  }
  if (start < bytes.length) yield { source, start, end: bytes.length };
}

/** The start of the next line. */
function lineEnd(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return Math.min(bytes.length, at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1));
}

function cardOf(place: Place, text: string): Card {
  const [name = '', ...fields] = text.match(/(?:"[^"]*"|[^,])+/g) ?? [];
  const keyword = keyOf(name);
  place.source.isDeck ||= isKeyword(keyword);
  const parameters: Card['parameters'] = new Map();
  for (const field of fields) {
    const [title, ...rest] = field.split('=');
    const value = rest.join('=').trim().replaceAll('"', '');
    if (title.trim()) parameters.set(keyOf(title), { title: title.trim().toUpperCase(), value });
  }
  const title = `*${shown(place, name.trim().toUpperCase())}`;
  return { source: place.source, start: place.start, keyword, title, parameters, data: [] };
}
