import type { Shader } from '../gpu/pipelines.ts';
import type { Fill } from '../workspace.ts';

export type Dimension = 2 | 3;

/**
 * Points or queries, with their coordinates side by side. None may be further than 2³² from the
 * origin, so that the square of a distance fits an f32.
 */
export interface Places {
  dimension: Dimension;
  count: number;
  /** It is asked for stretches of the coordinates, which may begin or end within a place. */
  coordinates: Fill;
}

/** Some queries that follow each other in their order. Their lists have an entry each `stride` values. */
export interface Batch {
  first: number;
  count: number;
  stride: number;
}

/** Mirrors scatter/batch.wgsl. */
export const groupsFor = ({ count }: Batch) => Math.ceil(count / 128);

export function shaderIn(
  dimension: Dimension,
  name: string,
  conditions: Shader['conditions'] = {},
  constants: Shader['constants'] = {},
): Shader {
  return {
    file: `scatter/${name}.wgsl`,
    conditions: { SOLID: dimension === 3, ...conditions },
    constants: { DIMENSION: dimension, ...constants },
  };
}
