import { z } from 'zod';
import { analysisSchema } from '../mesh/analysis.ts';
import { SHAPES, startsOf } from '../mesh/mesh.ts';
import type { MeshModel } from '../models/mesh-model.ts';
import type { Values } from '../raster/patch.ts';

// A mesh has its own arrays. Its sets, instances and analysis are JSON in the bytes of `definition`,
// where a list of numbers stands as {"places": [start, length]} or {"numbers": [start, length]}.

const places = z.instanceof(Uint32Array<ArrayBufferLike>);
const numbers = z.instanceof(Float64Array<ArrayBufferLike>);
const arraysSchema = z.object({
  nodeIds: places,
  coordinates: numbers,
  elementIds: places,
  elementTypes: places,
  elementNodes: places,
  places,
  numbers,
  definition: z.instanceof(Uint8Array),
});
const definitionSchema = z.object({
  sets: z.array(
    z.object({ name: z.string(), of: z.enum(['nodes', 'elements', 'faces']), members: places }),
  ),
  instances: z.array(z.object({ name: z.string(), firstNode: z.int(), firstElement: z.int() })),
  analysis: analysisSchema,
});

export function meshArrays({ mesh, analysis }: MeshModel): Record<string, Values> {
  const { nodeIds, coordinates, elementIds, elementTypes, elementNodes, sets, instances } = mesh;
  const lengths = { places: 0, numbers: 0 };
  const lists: { pool: keyof typeof lengths; start: number; values: Values }[] = [];
  const text = JSON.stringify({ sets, instances, analysis }, (_, value: unknown) => {
    if (!(value instanceof Uint32Array || value instanceof Float64Array)) return value;
    const pool = value instanceof Uint32Array ? 'places' : 'numbers';
    const start = lengths[pool];
    lengths[pool] += value.length;
    lists.push({ pool, start, values: value });
    return { [pool]: [start, value.length] };
  });
  const pools = {
    places: new Uint32Array(lengths.places),
    numbers: new Float64Array(lengths.numbers),
  };
  for (const { pool, start, values } of lists) pools[pool].set(values, start);
  const definition = new TextEncoder().encode(text);
  return { nodeIds, coordinates, elementIds, elementTypes, elementNodes, ...pools, definition };
}

/** It throws where they do not fit together. */
export function meshIn(arrays: Partial<Record<string, Values>>): MeshModel {
  const { places, numbers, definition, ...own } = arraysSchema.parse(arrays);
  const revive = (_: string, value: Partial<Record<string, number[]>> | null) => {
    const span = value?.places ?? value?.numbers;
    return span ? (value?.places ? places : numbers).subarray(span[0], span[0] + span[1]) : value;
  };
  const { analysis, ...named } = definitionSchema.parse(
    JSON.parse(new TextDecoder().decode(definition), revive),
  );
  const elementStarts = startsOf(own.elementTypes);
  const nodes = own.nodeIds.length;
  const fits =
    own.coordinates.length === 3 * nodes &&
    own.elementIds.length === own.elementTypes.length &&
    own.elementTypes.every((type) => type < SHAPES.length) &&
    own.elementNodes.length === elementStarts.at(-1) &&
    own.elementNodes.every((node) => node < nodes);
  if (!fits) throw new RangeError('The arrays are not those of a mesh.');
  return { mesh: { ...own, elementStarts, ...named }, analysis };
}
