import { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { mapValues } from '../records.ts';
import { readOptionsSchema, type Origin } from '../models/origin.ts';
import { studyNamed } from './registry.ts';
import type { Study } from './study.ts';

const studyFileSchema = z.strictObject({
  study: z.string(),
  /** Paths are relative to the study file. Weather may have a list of them. */
  inputs: z.record(
    z.string(),
    readOptionsSchema.extend({
      path: z.union([z.string(), z.array(z.string()).min(1)], 'expected a path'),
    }),
  ),
  parameters: z.record(z.string(), z.unknown()).default({}),
});
type StudyFile = z.infer<typeof studyFileSchema>;

export function readStudyFile(
  name: string,
  text: string,
): Omit<StudyFile, 'study'> & { study: Study } {
  try {
    const { study: id, inputs, parameters } = checked(studyFileSchema, JSON.parse(text));
    const study = studyNamed(id);
    const [subject, ...optional] = Object.keys(study.inputs);
    if (
      !(subject in inputs) ||
      Object.keys(inputs).some((name) => !Object.hasOwn(study.inputs, name))
    ) {
      const others = optional.length > 0 ? `, and optionally ${optional.join(', ')}` : '';
      throw new InputError(`the inputs of ${study.id} are: ${subject}${others}.`);
    }
    for (const [input, { path }] of Object.entries(inputs)) {
      if (Array.isArray(path) && study.inputs[input].kind !== 'weather')
        throw new InputError(`inputs.${input}.path: only weather may have a list of paths.`);
    }
    return { study, inputs, parameters: checked(study.parameters, parameters, 'parameters') };
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  ...within: string[]
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const entry = z.core.toDotPath([...within, ...path]);
  throw new InputError(entry ? `${entry}: ${message}.` : `${message}.`);
}

export function writeStudyFile(
  study: string,
  inputs: Record<string, Origin>,
  parameters: Record<string, unknown>,
): string {
  const paths = mapValues(inputs, ({ source }) => ({
    path: source.files ?? source.file,
    ...source.options,
  }));
  return `${JSON.stringify({ study, inputs: paths, parameters } satisfies StudyFile, null, 2)}\n`;
}
