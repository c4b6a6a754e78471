import { z } from 'zod';
import { mapValues } from '#engine/records.ts';
import { layerSchemas, strokeSchema, type Layer } from '#engine/weather/edits/schema.ts';

/** These are drawn on the map, or set in the list. */
const UNTYPED = ['kind', 'hidden', 'track', 'line', 'region', 'strokes'];

const lacking = (schema: z.ZodObject, keys: string[]) =>
  z.strictObject(
    Object.fromEntries(Object.entries(schema.shape).filter(([key]) => !keys.includes(key))),
  );

const standing = mapValues<z.ZodObject, z.ZodObject>(layerSchemas, (own) => lacking(own, UNTYPED));
const bare = mapValues(standing, (schema) => lacking(schema, ['at', 'edge']));
const bounded = mapValues(standing, (schema) => lacking(schema, ['at']));

/** The part of a layer's schema that a form shows. */
export function formOf(layer: Layer): z.ZodObject {
  if ('at' in layer) return standing[layer.kind];
  return ('region' in layer ? bounded : bare)[layer.kind];
}

export const brushSchema = strokeSchema.pick({ radius: true, heading: true });
