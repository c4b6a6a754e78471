export const PURPOSE = { heading: 0, release: 1 } as const;

const words = new Uint32Array(4);
const drawn = new Float64Array(4);

/** Four numbers between 0 and 1, valid until the next call: the pcg4d hash of Jarzynski and Olano (2020). */
export function uniforms(
  seed: number,
  bird: number,
  counter: number,
  purpose: number,
): Float64Array {
  [words[0], words[1], words[2], words[3]] = [bird, counter, seed, purpose];
  for (let i = 0; i < 4; i++) words[i] = Math.imul(words[i], 1664525) + 1013904223;
  stir();
  for (let i = 0; i < 4; i++) words[i] ^= words[i] >>> 16;
  stir();
  for (let i = 0; i < 4; i++) drawn[i] = ((words[i] >>> 9) + 0.5) / 2 ** 23;
  return drawn;
}

function stir(): void {
  words[0] += Math.imul(words[1], words[3]);
  words[1] += Math.imul(words[2], words[0]);
  words[2] += Math.imul(words[0], words[1]);
  words[3] += Math.imul(words[1], words[2]);
}

/** Box and Muller's transform. */
export function normal(u: Float64Array): number {
  return Math.sqrt(-2 * Math.log(u[0])) * Math.cos(Math.PI * (2 * u[1] - 1));
}
