import { max } from 'd3-array';
import { dimensionOf } from '../../../mesh/mesh.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { CONSTANTS, KIND_SIZE, LOAD, THICKNESS, type Properties } from './properties.ts';

/** A device has only the range of an f32, so it works about the middle of the part, in units that make its values near 1. */
export interface Units {
  origin: number[];
  length: number;
  thickness: number;
  modulus: number;
  /** Of the matrix. */
  stiffness: number;
}

export const nearestPower = (value: number) => (value > 0 ? 2 ** Math.round(Math.log2(value)) : 0);

export function unitsOf(
  { mesh, analysis: { idealisation } }: MeshModel,
  box: number[][],
  { kinds }: Properties,
): Units {
  const across = mesh.elementIds.length ** (1 / dimensionOf(mesh));
  const length = nearestPower(Math.max(...box.map(([low, high]) => high - low)) / across);
  const isRound = idealisation === 'axisymmetric';
  const thickness = nearestPower(max(kinds, (kind) => kind[THICKNESS]) ?? 1);
  const modulus = nearestPower(max(kinds, (kind) => kind[1]) ?? 1);
  const depth = idealisation?.startsWith('plane')
    ? thickness
    : isRound
      ? 2 * Math.PI * length
      : length;
  const origin = box.map(([low, high], axis) => (isRound && axis === 0 ? 0 : (low + high) / 2));
  return { origin, length, thickness, modulus, stiffness: modulus * depth };
}

/** The kinds, and the constants at the points of each batch. Their loads are in units of `loadSize`, which is in those of the unknowns. */
export function inUnits(
  properties: Properties,
  { origin, length, thickness, modulus }: Units,
  width: number,
  batches: { elements: Uint32Array; points: number }[],
): { kinds: Float64Array; atPoints?: Float64Array[]; loadSize: number } {
  const kinds = Float64Array.from(properties.kinds.flat());
  let field = 0;
  for (let at = 0; at < kinds.length; at += KIND_SIZE) {
    kinds[at + THICKNESS] /= thickness;
    for (let row = at + LOAD; row < at + KIND_SIZE; row += 4) {
      origin.forEach((value, axis) => {
        kinds[row] += kinds[row + 1 + axis] * value;
        kinds[row + 1 + axis] *= length;
      });
      field = Math.max(field, ...kinds.subarray(row, row + 4).map(Math.abs));
    }
  }
  for (let i = 0; field > 0 && i < kinds.length; i++) if (i % KIND_SIZE >= LOAD) kinds[i] /= field;

  const { atPoints: setAtPoints } = properties;
  const atPoints =
    setAtPoints &&
    batches.map(({ elements, points }) => {
      const values = new Float64Array(CONSTANTS * points * elements.length);
      elements.forEach((element, i) => setAtPoints(element, values, CONSTANTS * points * i));
      return values;
    });
  const lists: [Float64Array, number][] = [
    [kinds, KIND_SIZE],
    ...(atPoints ?? []).map((values): [Float64Array, number] => [values, CONSTANTS]),
  ];
  const factors = [1, 1, width > 1 ? length : 1, field * length ** 2].map(
    (factor) => factor / modulus,
  );
  const firstLoad = width > 1 ? 2 : 3;
  let largest = 0;
  for (const [values, stride] of lists)
    for (let at = 0; at < values.length; at += stride)
      for (let i = firstLoad; i < CONSTANTS; i++)
        largest = Math.max(largest, Math.abs(values[at + i] * factors[i]));
  const loadSize = nearestPower(largest);
  for (let i = firstLoad; i < CONSTANTS; i++) factors[i] /= loadSize || 1;
  for (const [values, stride] of lists)
    for (let at = 0; at < values.length; at += stride)
      for (let i = 0; i < CONSTANTS; i++) values[at + i] *= factors[i];
  return { kinds, atPoints, loadSize };
}
