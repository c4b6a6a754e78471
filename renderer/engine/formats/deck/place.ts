import { InputError } from '../../errors.ts';
import type { NamedBytes } from '../terrain-file.ts';

export const [LF, CR] = [0x0a, 0x0d];

export interface Source extends NamedBytes {
  /** A deck can include any file, so only one that has keywords of its own is ever quoted. */
  isDeck: boolean;
}

/** A byte of a deck, or of a file that it includes. */
export interface Place {
  source: Source;
  start: number;
}

/** Its message is a whole sentence, with the file and the line. */
export class DeckError extends InputError {
  constructor(place: Place, complaint: string) {
    super(`${where(place)}: ${complaint}.`);
  }
}

/** It counts the lines, so it is for messages alone. */
export function where({ source: { name, bytes }, start }: Place): string {
  let line = 1;
  for (let at = 0; at < start; at++)
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) line++;
  return `${name}, line ${line}`;
}

/** Text from this place, as a message may give it. */
export function shown({ source }: Place, text: string): string {
  if (!source.isDeck && !/^\d+$/.test(text)) return '…';
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

/** Names and keywords are the same in any letter case, and with any blanks or quotes. */
export function keyOf(name: string): string {
  return name.replace(/[\s"]/g, '').toUpperCase();
}
