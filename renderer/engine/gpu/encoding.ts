import type { ArrayType } from '../workspace.ts';

export const BYTES: Record<ArrayType, number> = { narrow: 4, wide: 8, index: 4 };

/** Puts values in a shader's form. A wide one is its nearest f32, then what that leaves over. */
export function encode(type: ArrayType, values: ArrayLike<number>, into: ArrayBuffer): void {
  if (type === 'index') return new Uint32Array(into).set(values);
  const floats = new Float32Array(into);
  if (type === 'narrow') return floats.set(values);
  for (let i = 0; i < values.length; i++) {
    floats[2 * i] = values[i];
    floats[2 * i + 1] = values[i] - Math.fround(values[i]);
  }
}

export function decode(
  type: ArrayType,
  bytes: ArrayBuffer,
  into: Float64Array | Uint32Array,
): void {
  if (type === 'index') return into.set(new Uint32Array(bytes));
  const floats = new Float32Array(bytes);
  if (type === 'narrow') return into.set(floats);
  for (let i = 0; i < into.length; i++) into[i] = floats[2 * i] + floats[2 * i + 1];
}
