import type { DeviceArray } from '../../workspace.ts';

/** A level's nodes. Their unknowns are translations, and on coarse levels then rotations. */
export interface Nodes {
  /** 2 or 3, or 1 for a scalar such as a temperature. */
  translations: number;
  /** It is wide: x, y and z of each, and a bit for each of its unknowns that is held. */
  nodes: DeviceArray;
}

export function isHeld(nodes: Float64Array, node: number, unknown: number): boolean {
  return ((nodes[4 * node + 3] >> unknown) & 1) === 1;
}

export function distanceOf(nodes: Float64Array, a: number, b: number): number {
  const x = nodes[4 * a] - nodes[4 * b];
  const y = nodes[4 * a + 1] - nodes[4 * b + 1];
  const z = nodes[4 * a + 2] - nodes[4 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** How many rigid motions there are. */
export const motionsOf = (translations: number) => (translations * (translations + 1)) / 2;
