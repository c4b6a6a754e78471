import { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { mapValues } from '../records.ts';
import { readOptionsSchema, type Origin } from '../models/origin.ts';
import { checkFields } from './fields.ts';
import { studyNamed } from './registry.ts';
import type { Study } from './study.ts';

const studyFileSchema = z.strictObject({
  study: z.string(),
  /** Paths are relative to the study file. */
  inputs: z.record(z.string(), readOptionsSchema.extend({ path: z.string() })),
  parameters: z.record(z.string(), z.unknown()).default({}),
});
type StudyFile = z.infer<typeof studyFileSchema>;

export function readStudyFile(
  name: string,
  text: string,
): Omit<StudyFile, 'study'> & { study: Study } {
  try {
    const parsed = studyFileSchema.safeParse(JSON.parse(text));
    if (!parsed.success) {
      const [{ path, message }] = parsed.error.issues;
      throw new InputError(`${path.join('.')}: ${message}.`);
    }
    const { inputs, parameters } = parsed.data;
    const study = studyNamed(parsed.data.study);
    const [subject, ...optional] = Object.keys(study.inputs);
    if (
      !(subject in inputs) ||
      Object.keys(inputs).some((name) => !Object.hasOwn(study.inputs, name))
    ) {
      const others = optional.length > 0 ? `, and optionally ${optional.join(', ')}` : '';
      throw new InputError(`the inputs of ${study.id} are: ${subject}${others}.`);
    }
    return { study, inputs, parameters: checkFields(study.parameters, parameters) };
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

export function writeStudyFile(
  study: string,
  inputs: Record<string, Origin>,
  parameters: Record<string, unknown>,
): string {
  const paths = mapValues(inputs, ({ source }) => ({ path: source.file, ...source.options }));
  return `${JSON.stringify({ study, inputs: paths, parameters } satisfies StudyFile, null, 2)}\n`;
}
