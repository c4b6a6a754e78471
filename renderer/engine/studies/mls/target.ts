import type { Grid } from '../../raster/grid.ts';
import type { Patch } from '../../raster/patch.ts';
import type { Estimate } from './estimator.ts';
import type { Bounds } from './lattice.ts';
import type { Sites } from './sites.ts';

/** As many places as a device is asked about at once. */
export interface Block extends Sites {
  /** An estimate for each field. */
  take(estimates: Estimate[]): Promise<void> | void;
}

/** What a figure shows of the first field's values. */
export type Picture =
  { grid: Grid; patch: Patch; z?: number } | { sites: Sites; values: Float64Array };

/** Where values are wanted, and how they are written. */
export interface Target {
  bounds: Bounds;
  count: number;
  blocks(most: number): Block[];
  finish(): Promise<Picture>;
}

/** The names of the fields, as the user has them and as `safeNames` does. */
export interface Naming {
  names: string[];
  safe: string[];
  gradients: boolean;
}
