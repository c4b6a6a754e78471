import { groupsFor, type Batch } from '../../scatter/places.ts';
import type { DeviceArray, Step } from '../../workspace.ts';
import type { Metric } from './metric.ts';

// The kernels on either side of the fit. The equations are with their shaders, in studies/meshfree.

/** A trait of a site at the front of a slit, or in a sharp re-entrant corner: no other is reached by way of it. */
export const FRONT = 8;
/** A rule that no site meets: the sample takes the interpolation of its cell or face. */
export const PLAIN = 16;

/** Of two squared distances, the lesser is nearer only below this share of the other. Rounding then breaks no tie. */
export const NEARER = 0.9999;

/** Where a fit is not believed. Lengths are shares of its reach. */
export const BOUNDS = {
  /** On Σ |φ|. */
  MOST_GAIN: 5,
  /** On how far it misses a linear function, and its gradient. */
  MOST_ERROR: 2e-5,
  MOST_SLOPE_ERROR: 1e-3,
  /** A node with less of a part than this is left out. */
  NEGLIGIBLE: 1e-10,
};

/** The shape functions at some samples. A row has the `neighbours` of a fit, and then `own` nodes. */
export interface Rows {
  count: number;
  neighbours: number;
  own: number;
  /** A pattern. Its nodes are in no order, and may repeat. */
  rows: DeviceArray;
  /** For each entry, the function's three derivatives and its value. Own nodes have only values. */
  values: DeviceArray;
  /** It is set to `PLAIN` where a fit fails. */
  rules: DeviceArray;
}

interface Fitting extends Rows {
  axes: number;
  batch: Batch;
  order: DeviceArray;
  offsets: DeviceArray;
}

export interface Screening extends Fitting {
  nearest: number;
  members: DeviceArray;
  ownSites: DeviceArray;
  /** The sites that share a cell, as a pattern. */
  links: DeviceArray;
  traits: DeviceArray;
}

export interface Vetting extends Fitting {
  /** The samples before this one need derivatives. */
  inner: number;
  metric: Metric;
  functions: DeviceArray;
  slopes: DeviceArray;
  ownShares: DeviceArray;
}

const SCREEN = { file: 'studies/meshfree/screen.wgsl', constants: { NEARER } };
const VET = { file: 'studies/meshfree/vet.wgsl', constants: BOUNDS };
export const SAMPLING_SHADERS = [SCREEN, VET];

export const screen: Step<Screening> = {
  twin: ['studies/meshfree/sampling', 'screen'],
  reads: ({ batch, nearest }) => 64 * nearest * batch.count,
  dispatches: (bound) => [{ shader: SCREEN, groups: groupsFor(bound.batch), bound }],
};

export const vet: Step<Vetting> = {
  twin: ['studies/meshfree/sampling', 'vet'],
  reads: ({ batch, neighbours }) => 16 * neighbours * batch.count,
  dispatches: (bound) => [{ shader: VET, groups: groupsFor(bound.batch), bound }],
};
