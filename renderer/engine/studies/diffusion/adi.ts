import { solveTridiagonal, type TridiagonalBatch } from '../../linalg/tridiagonal.ts';
import { common } from '../../spans.ts';
import { call, type Call, type DeviceArray, type Step } from '../../workspace.ts';

/** A landscape on a device. The arrays are those of diffusion/assemble.wgsl. */
export interface Ground extends Pick<
  TridiagonalBatch,
  'lower' | 'diagonal' | 'upper' | 'unknowns'
> {
  columns: number;
  rows: number;
  reaches: DeviceArray;
  diffusivity: DeviceArray;
  heights: DeviceArray;
  /** In units of `upliftRate`. Where that holds everywhere, it is empty. */
  uplift: DeviceArray;
  upliftRate: number;
}

export interface HalfStep extends Ground {
  timeStep: number;
  across: boolean;
}

export interface Sampling extends Pick<Ground, 'columns' | 'heights'> {
  stride: number;
  frame: DeviceArray;
}

const groupsFor = (cells: number) => Math.ceil(cells / 256);

const assemble: Step<HalfStep> = {
  twin: ['studies/diffusion/adi', 'assemble'],
  reads: ({ unknowns }) => 12 * unknowns.length,
  dispatches(args) {
    const { unknowns, heights, uplift } = args;
    const conditions = {
      WIDE: unknowns.type === 'wide',
      ACROSS: args.across,
      PAINTED_UPLIFT: args.across && uplift.length > 0,
    };
    const paged = [
      'diffusivity',
      'heights',
      'uplift',
      'lower',
      'diagonal',
      'upper',
      'unknowns',
    ] as const;
    return unknowns.pages.map((page, index) => ({
      shader: { file: 'studies/diffusion/assemble.wgsl', conditions },
      groups: groupsFor(page.length),
      bound: {
        ...args,
        ...Object.fromEntries(paged.map((name) => [name, args[name].pages[index]])),
        firstCell: page.start,
        cells: page.length,
        firstOfGround: heights.pages[index].start,
        rise: args.timeStep * args.upliftRate,
      },
    }));
  },
};

const advance: Step<Ground> = {
  twin: ['studies/diffusion/adi', 'advance'],
  reads: ({ unknowns }) => 3 * unknowns.length,
  dispatches: (ground) =>
    ground.heights.pages.flatMap((heights) =>
      ground.unknowns.pages.flatMap((unknowns) => {
        const { start, length: cells } = common(heights, unknowns);
        const conditions = { WIDE: ground.unknowns.type === 'wide' };
        const places = { inHeights: start - heights.start, inUnknowns: start - unknowns.start };
        const shader = { file: 'studies/diffusion/advance.wgsl', conditions };
        const bound = { heights, unknowns, cells, ...places };
        return cells > 0 ? { shader, groups: groupsFor(cells), bound } : [];
      }),
    ),
};

export const sample: Step<Sampling> = {
  twin: ['studies/diffusion/adi', 'sample'],
  reads: ({ frame }) => frame.length,
  dispatches: (args) =>
    args.heights.pages.map((page) => ({
      shader: { file: 'studies/diffusion/sample.wgsl' },
      groups: groupsFor(args.frame.length),
      bound: {
        ...args,
        heights: page,
        firstCell: page.start,
        cells: page.length,
        samples: args.frame.length,
      },
    })),
};

/** One step: a system for each row, and then one for each column. */
export function timeStepCalls(ground: Ground, timeStep: number): Call[] {
  const { lower, diagonal, upper, unknowns, rows, columns } = ground;
  const diagonals = { lower, diagonal, upper, unknowns };
  return [
    call(assemble, { ...ground, timeStep, across: true }),
    call(solveTridiagonal, { ...diagonals, systems: rows, length: columns, strided: false }),
    call(assemble, { ...ground, timeStep, across: false }),
    call(solveTridiagonal, { ...diagonals, systems: columns, length: rows, strided: true }),
    call(advance, ground),
  ];
}
