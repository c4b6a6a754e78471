/** A stretch of an array. */
export interface Span {
  start: number;
  length: number;
}

/** Covers a span with spans of at most this length. */
export function spansOf({ start, length }: Span, most: number): Span[] {
  return Array.from({ length: Math.ceil(length / most) }, (_, index) => ({
    start: start + index * most,
    length: Math.min(most, length - index * most),
  }));
}

/** Where there is nothing in both, the length is 0. */
export function common(a: Span, b: Span): Span {
  const start = Math.max(a.start, b.start);
  return { start, length: Math.max(0, Math.min(a.start + a.length, b.start + b.length) - start) };
}

/** The nearest powers of two. */
export const powerAbove = (value: number) => 2 ** Math.max(0, Math.ceil(Math.log2(value)));
export const powerBelow = (value: number) => 2 ** Math.floor(Math.log2(value));
