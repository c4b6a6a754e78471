import type { Lattice } from '../../geography/lattice.ts';
import type { Shader } from '../../gpu/pipelines.ts';
import type { DeviceArray, Step } from '../../workspace.ts';
import type { Area } from './area.ts';
import type { Region } from './regions.ts';
import type { Rules } from './rules.ts';
import type { Almanac } from './tables.ts';

// The arguments have the names, and the meanings, that they have in the shaders.

export interface Batch {
  places: DeviceArray;
  ledger: DeviceArray;
  trail: DeviceArray;
  batch: { first: number; count: number; tracked: number; entry: number };
}

export interface Tallying {
  copies: number;
  copyLength: number;
  passage: number;
  stopover: number;
  flying: number;
}

type TabledRegion = Region & { firstEdge: number; edges: number };

/** What every batch shares. */
export interface World {
  almanac: Almanac;
  tables: DeviceArray;
  area: Area & { windMask: number; airMask: number };
  /** `winds` has a plane for each level, and then one for the wind at 10 m if there is any. */
  sky: { levels: number; windPlanes: number; hasRain: boolean; hasPressure: boolean };
  winds: DeviceArray;
  air: DeviceArray;
  surfaceLattice: Lattice;
  surfaces: DeviceArray;
  headingLattice: Lattice | null;
  densityLattice: Lattice;
  rules: Rules;
  release: { seed: number; tries: number; widest: number; startHours: number; fuel: number };
  origin: TabledRegion;
  goal: TabledRegion;
  tallying: Tallying;
  tallies: DeviceArray;
}

export type Releasing = World & Batch;
export type Flying = Releasing & { stretch: { from: number; until: number; ending: number } };

export interface Packing {
  incoming: DeviceArray;
  ring: DeviceArray;
  columns: number;
  ringColumns: number;
  rows: number;
  planes: number;
  mask: number;
  firstFrame: number;
  frames: number;
  gain: number;
}

export type Gathering = Pick<World, 'tallying' | 'tallies'> & { sums: DeviceArray };

/** A bird flies a quarter of its hours, and reads a dozen records in each. */
export const READS_PER_BIRD_HOUR = 4;
const PACK = { file: 'studies/migration/pack.wgsl' };
const GATHER = { file: 'studies/migration/gather.wgsl' };

function shaderFor(name: 'release' | 'fly', { area, sky, rules, headingLattice }: World): Shader {
  const columns = area.lastColumn + 1;
  return {
    file: `studies/migration/${name}.wgsl`,
    conditions: {
      LAMBERT: area.n !== 0,
      WRAPS: area.wraps,
      RAIN: sky.hasRain,
      PRESSURE: sky.hasPressure,
      COMPENSATES: rules.compensation > 0,
      HEADING_FIELD: headingLattice !== null,
    },
    constants: {
      COLUMNS: columns,
      NODES: columns * (area.lastRow + 1),
      LEVELS: sky.levels,
      WIND_PLANES: sky.windPlanes,
    },
  };
}

export const shadersOf = (world: World) => [
  shaderFor('release', world),
  PACK,
  shaderFor('fly', world),
  GATHER,
];

export const release: Step<Releasing> = {
  twin: ['studies/migration/release', 'release'],
  reads: ({ batch }) => 32 * batch.count,
  dispatches: (args) => [
    { shader: shaderFor('release', args), groups: Math.ceil(args.batch.count / 128), bound: args },
  ],
};

export const fly: Step<Flying> = {
  twin: ['studies/migration/fly', 'fly'],
  reads: ({ batch, stretch }) =>
    READS_PER_BIRD_HOUR * batch.count * (stretch.until - stretch.from + 4),
  dispatches: (args) => [
    { shader: shaderFor('fly', args), groups: Math.ceil(args.batch.count / 256), bound: args },
  ],
};

const recordsIn = ({ frames, planes, rows, ringColumns }: Packing) =>
  frames * planes * rows * ringColumns;

export const pack: Step<Packing> = {
  twin: ['studies/migration/sky', 'pack'],
  reads: (args) => 2 * recordsIn(args),
  dispatches: (args) => [{ shader: PACK, groups: Math.ceil(recordsIn(args) / 256), bound: args }],
};

export const gather: Step<Gathering> = {
  twin: ['studies/migration/gather', 'gather'],
  reads: ({ tallies }) => tallies.length,
  dispatches: (args) => [
    { shader: GATHER, groups: Math.ceil(args.tallying.copyLength / 256), bound: args },
  ],
};
