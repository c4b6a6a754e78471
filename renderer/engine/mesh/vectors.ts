export const AXES = [0, 1, 2].map((axis) => [0, 0, 0].with(axis, 1));

export const times = (a: number[], factor: number) => a.map((value) => value * factor);
/** a + factor × b */
export const plus = (a: number[], b: number[], factor = 1) =>
  a.map((value, axis) => value + factor * b[axis]);
export const minus = (a: number[], b: number[]) => plus(a, b, -1);
export const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: number[], b: number[]) =>
  a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
export const unit = (a: number[]) => times(a, 1 / Math.hypot(...a));

/** From a list that has x, y and z of each. */
export function vectorAt(list: ArrayLike<number>, index: number): number[] {
  return [list[3 * index], list[3 * index + 1], list[3 * index + 2]];
}
