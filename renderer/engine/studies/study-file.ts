import { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { mapValues } from '../records.ts';
import { readOptionsSchema, type LandscapeInfo } from '../raster/landscape.ts';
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
    const wanted = Object.keys(study.inputs).sort().join(', ');
    if (Object.keys(inputs).sort().join(', ') !== wanted) {
      throw new InputError(`the inputs of ${study.id} are: ${wanted}.`);
    }
    return { study, inputs, parameters: checkFields(study.parameters, parameters) };
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

export function writeStudyFile(
  study: string,
  inputs: Record<string, LandscapeInfo>,
  parameters: Record<string, unknown>,
): string {
  const paths = mapValues(inputs, ({ source }) => ({ path: source.file, ...source.options }));
  return `${JSON.stringify({ study, inputs: paths, parameters } satisfies StudyFile, null, 2)}\n`;
}
