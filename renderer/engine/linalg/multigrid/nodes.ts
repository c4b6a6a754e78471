import type { DeviceArray, Workspace } from '../../workspace.ts';

/** A level's nodes. Their unknowns are translations, and on coarse levels then rotations. */
export interface Nodes {
  /** 2 or 3, or 1 for a scalar such as a temperature. */
  translations: number;
  /** x, y and z of each, and a bit for each of its unknowns that is held. */
  values: Float64Array;
  onDevice: DeviceArray;
}

export async function nodesIn(
  space: Workspace,
  values: Float64Array,
  translations: number,
): Promise<Nodes> {
  const onDevice = space.array('nodes', 'narrow', values.length);
  await space.write(onDevice, values);
  return { translations, values, onDevice };
}

export function isHeld(values: Float64Array, node: number, unknown: number): boolean {
  return ((values[4 * node + 3] >> unknown) & 1) === 1;
}

/** How many rigid motions there are. */
export const motionsOf = (translations: number) => (translations * (translations + 1)) / 2;

export function distanceOf(values: Float64Array, a: number, b: number): number {
  const x = values[4 * a] - values[4 * b];
  const y = values[4 * a + 1] - values[4 * b + 1];
  const z = values[4 * a + 2] - values[4 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}
