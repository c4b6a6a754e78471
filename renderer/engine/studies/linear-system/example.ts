import type { NamedBytes } from '../../formats/terrain-file.ts';

/** A rod with its ends at 0° and a uniform source, as a table of diagonals. Its x is i (100 − i) / 100. */
export function exampleSystem(): NamedBytes {
  const rows = Array.from(
    { length: 99 },
    (_, row) => `${row > 0 ? -1 : ''},2,${row < 98 ? -1 : ''},0.02`,
  );
  const text = ['lower,diagonal,upper,rhs', ...rows, ''].join('\n');
  return { name: 'heated-rod.csv', bytes: new TextEncoder().encode(text) };
}
