import { z } from 'zod';
import { modelInfoSchema } from '../models/kinds.ts';
import { windowSchema, type ValueType } from '../raster/patch.ts';
import { stages } from '../stopwatch.ts';
import { outputSchema } from '../studies/outputs.ts';
import { findingsSchema } from '../studies/study.ts';

// What a project holds, and the calls that read and change it. `main/store` implements them.

const id = z.int().positive();
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);
const valueType = z.enum(['float32', 'float64', 'uint32', 'uint16', 'uint8'] satisfies ValueType[]);
const shapeSchema = z.object({
  type: valueType,
  rows: z.int().positive(),
  columns: z.int().nonnegative(),
  /** One, unless it says. */
  bands: z.int().positive().optional(),
});
export type Shape = z.infer<typeof shapeSchema>;
const storedArraySchema = shapeSchema.omit({ bands: true }).extend({ id });
export type StoredArray = z.infer<typeof storedArraySchema>;

const modelSchema = modelInfoSchema.and(
  z.object({ id, arrays: z.record(z.string(), storedArraySchema) }),
);
export type Model<Kind = unknown> = Extract<z.infer<typeof modelSchema>, { kind: Kind }>;

/** A study set up on some models, by their ids, with its subject first. Its parameters change as the user edits them. */
const setupSchema = z.object({
  kind: z.string(),
  inputs: z.record(z.string(), id),
  parameters: z.record(z.string(), z.unknown()),
});
export type Setup = z.infer<typeof setupSchema>;
const savedStudySchema = setupSchema.extend({ id, name: z.string() });
export type SavedStudy = z.infer<typeof savedStudySchema>;

const deviceSchema = z.object({ kind: z.enum(['gpu', 'software', 'cpu']), name: z.string() });
const timingsSchema = z.record(z.enum([...stages, 'total']), z.number());

const runSchema = setupSchema.extend({
  id,
  study: id,
  status: z.enum(['running', 'done', 'failed', 'cancelled', 'interrupted']),
  /** ISO 8601, in UTC. */
  started: z.string(),
  version: z.string(),
  device: deviceSchema,
  timings: timingsSchema.nullable(),
  findings: findingsSchema.nullable(),
  error: z.string().nullable(),
  outputs: z.array(outputSchema.and(z.object({ array: id }))),
});
export type Run = z.infer<typeof runSchema>;

export const contentsSchema = z.object({
  models: z.array(modelSchema),
  studies: z.array(savedStudySchema),
  /** The newest first. */
  runs: z.array(runSchema),
});
export type Contents = z.infer<typeof contentsSchema>;

export const storeRequests = {
  contents: z.object({}),
  beginModel: z.object({ info: modelInfoSchema, arrays: z.record(z.string(), shapeSchema) }),
  finishModel: z.object({ id }),
  removeModel: z.object({ id }),
  addStudy: setupSchema.extend({ name: z.string() }),
  updateStudy: setupSchema.omit({ kind: true }).extend({ id }),
  beginRun: setupSchema.omit({ kind: true }).extend({ study: id, device: deviceSchema }),
  touchRun: z.object({ id }),
  addOutput: z.object({ run: id, output: outputSchema }),
  finishRun: z.object({
    id,
    timings: timingsSchema,
    findings: findingsSchema,
    preview: z.string(),
  }),
  abandonRun: z.object({
    id,
    status: z.enum(['failed', 'cancelled']),
    error: z.string().nullable(),
  }),
  readPreview: z.object({ id }),
  writeTiles: z.object({
    array: id,
    tiles: z.array(z.object({ band: z.int().nonnegative(), window: windowSchema, bytes })),
  }),
  readPatch: z.object({
    array: id,
    band: z.int().nonnegative(),
    window: windowSchema,
    stride: z.int().positive(),
  }),
  readBands: z.object({ array: id, bands: z.array(z.int().nonnegative()).max(1024) }),
};

interface StoreReplies {
  contents: Contents;
  /** The model stays out of sight until its tiles are written and it is finished. */
  beginModel: { id: number; arrays: Record<string, number> };
  addStudy: number;
  beginRun: number;
  /** The id of the new array. */
  addOutput: number;
  readPreview: string;
  readPatch: { type: ValueType; bytes: Uint8Array };
  /** Small bands, each whole. */
  readBands: Uint8Array[];
}

/** The methods that take these requests and give these replies. The rest reply with nothing. */
export type Calls<Requests extends Record<string, z.ZodType>, Replies> = {
  [Method in keyof Requests]: (
    request: z.infer<Requests[Method]>,
  ) => Method extends keyof Replies ? Promise<Replies[Method]> : Promise<void>;
};

export type ProjectStore = Calls<typeof storeRequests, StoreReplies>;
