import { NumberScanner } from './number-scanner.ts';

/** The numbers in a text, between blanks and line ends. Any word is NaN. */
export function numbersIn(bytes: Uint8Array): Float64Array {
  return new NumberScanner({ separator: ' ', decimal: 'point' }, 0).scan(bytes).values;
}

/** Where some ASCII text next stands in the bytes, or -1. */
export function indexOfText(bytes: Uint8Array, text: string, from: number): number {
  const wanted = new TextEncoder().encode(text);
  for (let at = bytes.indexOf(wanted[0], from); at >= 0; at = bytes.indexOf(wanted[0], at + 1)) {
    let matched = 1;
    while (matched < wanted.length && bytes[at + matched] === wanted[matched]) matched++;
    if (matched === wanted.length) return at;
  }
  return -1;
}
