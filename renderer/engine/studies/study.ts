import { z } from 'zod';
import type { Device, JobContext } from '../device.ts';
import type { Loaded, ModelInfo, ModelKind, Reading } from '../models/kinds.ts';
import type { Outputs } from './outputs.ts';

/** How a residual falls, in at most about a thousand points. */
export interface Curve {
  name: string;
  iterations: number[];
  seconds: number[];
  residuals: number[];
}

export interface RunContext extends JobContext {
  device: Device;
  /** Opens the processor, for work that turns out to need more precision than a GPU has. */
  cpu?: () => Device;
  outputs: Outputs;
  /** Takes each curve whole, again and again as it grows. */
  trace?: (curve: Curve) => void;
}

export const findingsSchema = z.object({
  /** The headline figures, as rows of a table. */
  results: z.array(z.record(z.string(), z.union([z.number(), z.string(), z.null()]))),
  notes: z.array(z.string()),
});
export type Findings = z.infer<typeof findingsSchema>;

/** A study's first input is its subject. Any others are optional. */
export interface InputSlot {
  kind: ModelKind;
  /** How its file is read, where the kind does not say enough. */
  reading?: Reading;
  title: string;
  description: string;
  /** On the command line it is a flag, and not an argument. */
  flag?: true;
}

type Described<Inputs> = {
  [Name in keyof Inputs]: Extract<ModelInfo, Pick<NonNullable<Inputs[Name]> & Loaded, 'kind'>>;
};

/** The app's form, the command's flags, study files and the history all derive from this. */
export interface Study<Schema extends z.ZodObject = z.ZodObject, Inputs = Record<string, Loaded>> {
  /** The name of its command. */
  id: string;
  title: string;
  description: string;
  inputs: Record<keyof Inputs, InputSlot>;
  /** Each field has a default or is optional, and a `title`, `description` and maybe `unit`. */
  parameters: Schema;
  /** What each output holds, by the name of its file. */
  outputs: Record<string, string>;
  /** The heading of each column of its results. */
  columns: Record<string, string>;
  /** Parameters that suit these inputs better than the defaults. */
  suggest?(inputs: Described<Inputs>): Partial<z.output<Schema>>;
  /** Throws an InputError where the run could not succeed. It is quick, and precedes any change. */
  check(inputs: Described<Inputs>, parameters: z.output<Schema>): void;
  /** `preview` is an SVG figure. Implementations load on demand, to keep start-up short. */
  run(
    inputs: Inputs,
    parameters: z.output<Schema>,
    context: RunContext,
  ): Promise<Findings & { preview: string }>;
}

export function subjectOf(study: Study): InputSlot & { name: string } {
  const [[name, slot]] = Object.entries(study.inputs);
  return { name, ...slot };
}
