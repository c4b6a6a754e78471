import { InputError } from '../../errors.ts';
import { indexOfText } from '../text-bytes.ts';

/** An XML element. Its text stays as bytes, since it may be longer than the longest string. */
export interface Tag {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Tag[];
  /** Up to its first child. For AppendedData, all from the underscore on. */
  content: Uint8Array;
}

const [OPEN, CLOSE, UNDERSCORE] = [0x3c, 0x3e, 0x5f];
const MAX_TAG_BYTES = 2 ** 16;
const ENTITIES: Partial<Record<string, string>> = {
  lt: '<',
  gt: '>',
  amp: '&',
  quot: '"',
  apos: "'",
};

const decoder = new TextDecoder();

export function damaged(): InputError {
  return new InputError('the file is cut short or damaged');
}

/** Raw appended data is not XML, so a general parser cannot read these files. */
export function outlineOf(bytes: Uint8Array): Tag {
  const root: Tag = { name: '', attributes: {}, children: [], content: bytes };
  const open = [root];
  for (let at = bytes.indexOf(OPEN); at >= 0;) {
    const isComment = decoder.decode(bytes.subarray(at, at + 4)) === '<!--';
    const end = isComment ? indexOfText(bytes, '-->', at) : tagEnd(bytes, at);
    if (end < 0) throw damaged();
    const text = isComment ? '!' : decoder.decode(bytes.subarray(at + 1, end));
    const name = /^[\w:]*/.exec(text)?.[0] ?? '';
    const next = name === 'AppendedData' ? bytes.length : bytes.indexOf(OPEN, end);
    if (text.startsWith('/') && open.pop()?.name !== text.slice(1).trim()) throw damaged();
    if (name) {
      const start = name === 'AppendedData' ? bytes.indexOf(UNDERSCORE, end) : end;
      const content = bytes.subarray(start + 1, next);
      const tag = { name, attributes: attributesIn(text), children: [], content };
      open.at(-1)?.children.push(tag);
      if (name === 'AppendedData') return root;
      if (!text.endsWith('/')) open.push(tag);
    }
    at = next;
  }
  if (open.length !== 1) throw damaged();
  return root;
}

export function childrenOf(tag: Tag | undefined, name: string): Tag[] {
  return tag?.children.filter((child) => child.name === name) ?? [];
}

function tagEnd(bytes: Uint8Array, start: number): number {
  let quote = 0;
  for (let at = start; at < Math.min(bytes.length, start + MAX_TAG_BYTES); at++) {
    if (bytes[at] === CLOSE && !quote) return at;
    if (bytes[at] === quote) quote = 0;
    else if (!quote && (bytes[at] === 0x22 || bytes[at] === 0x27)) quote = bytes[at];
  }
  return -1;
}

function attributesIn(text: string): Tag['attributes'] {
  const pairs = Array.from(text.matchAll(/\s(\w+)\s*=\s*("[^"]*"|'[^']*')/g), ([, key, quoted]) => [
    key,
    quoted
      .slice(1, -1)
      .replace(/&(\w+|#x?[\da-f]{1,5});/gi, (whole, name: string) =>
        name.startsWith('#')
          ? String.fromCodePoint(Number(`0${name.slice(1)}`) || 0xfffd)
          : (ENTITIES[name] ?? whole),
      )
      .trim(),
  ]);
  return Object.fromEntries(pairs) as Tag['attributes'];
}
