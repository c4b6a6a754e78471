import { z } from 'zod';
import type { Device, JobContext } from '../device.ts';
import { gridSchema } from '../raster/grid.ts';
import type { Landscape, LandscapeInfo } from '../raster/landscape.ts';
import type { Window } from '../raster/patch.ts';

export const rasterOutputSchema = z.object({
  /** It names a file, so it is a plain word. */
  name: z.string().regex(/^[a-z][a-z0-9-]*$/),
  grid: gridSchema,
  unit: z.string(),
  bands: z.array(z.string()).min(1),
});
export type RasterOutput = z.infer<typeof rasterOutputSchema>;

/** Takes a window of some bands, from `firstBand` on. Windows come in any order, each cell once. */
export type RasterSink = (
  window: Window,
  bands: Float32Array[],
  firstBand?: number,
) => Promise<void>;

/** Where results go as they are computed, so that none has to be held whole. */
export interface Outputs {
  raster(output: RasterOutput): Promise<RasterSink>;
}

export interface RunContext extends JobContext {
  device: Device;
  outputs: Outputs;
}

export const findingsSchema = z.object({
  /** The headline figures, as rows of a table. */
  results: z.array(z.record(z.string(), z.number().nullable())),
  notes: z.array(z.string()),
});
export type Findings = z.infer<typeof findingsSchema>;

/** The app's form, the command's flags, study files and the history all derive from this. */
export interface Study<Schema extends z.ZodObject = z.ZodObject, Input extends string = string> {
  /** The name of its command. */
  id: string;
  title: string;
  description: string;
  inputs: Record<Input, { kind: 'landscape'; description: string }>;
  /** Each field has a default or is optional, and a `title`, `description` and maybe `unit`. */
  parameters: Schema;
  /** What each output holds, by name. */
  outputs: Record<string, string>;
  /** The heading of each column of its results. */
  columns: Record<string, string>;
  /** Parameters that suit these inputs better than the defaults. */
  suggest(inputs: Record<Input, LandscapeInfo>): Partial<z.output<Schema>>;
  /** Throws an InputError where the run could not succeed. It is quick, and precedes any change. */
  check(inputs: Record<Input, LandscapeInfo>, parameters: z.output<Schema>): void;
  /** `preview` is an SVG figure. Implementations load on demand, to keep start-up short. */
  run(
    inputs: Record<Input, Landscape>,
    parameters: z.output<Schema>,
    context: RunContext,
  ): Promise<Findings & { preview: string }>;
}
