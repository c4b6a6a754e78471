import { shareOf, type Part, type Plain } from '../../workspace.ts';
import type { Ground, HalfStep, Sampling } from './adi.ts';

/** (I − Δt/2 Lx) (I − Δt/2 Ly) Δz = Δt (L z + U): one factor, and with the first the right-hand side. */
export function assemble(args: Plain<HalfStep>, part: Part): void {
  const { columns, rows, reaches, diffusivity, heights: z, uplift, timeStep, across } = args;
  const { lower, diagonal, upper, unknowns } = args;
  /** Δt/2 times the conductance of a face, by the harmonic mean. Off the grid, `other` is the cell itself. */
  const coupling = (cell: number, other: number, reach: number) => {
    const a = diffusivity[cell];
    const b = Math.abs(diffusivity[other]);
    return a > 0 && other !== cell ? timeStep * reach * (a === b ? a / 2 : (a * b) / (a + b)) : 0;
  };
  const [first, end] = shareOf(part, rows);
  for (let row = first; row < end; row++) {
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      const up = row > 0 ? cell - columns : cell;
      const down = row + 1 < rows ? cell + columns : cell;
      let before = coupling(cell, up, reaches[3 * row + 1]);
      let after = coupling(cell, down, reaches[3 * row + 2]);
      if (across) {
        const left = column > 0 ? cell - 1 : cell;
        const right = column + 1 < columns ? cell + 1 : cell;
        let inflow = before * (z[up] - z[cell]) + after * (z[down] - z[cell]);
        before = coupling(cell, left, reaches[3 * row]);
        after = coupling(cell, right, reaches[3 * row]);
        inflow += before * (z[left] - z[cell]) + after * (z[right] - z[cell]);
        const rise = timeStep * args.upliftRate * (uplift.length > 0 ? uplift[cell] : 1);
        unknowns[cell] = diffusivity[cell] < 0 ? 0 : 2 * inflow + rise;
      }
      lower[cell] = -before;
      upper[cell] = -after;
      diagonal[cell] = 1 + before + after;
    }
  }
}

export function advance({ heights, unknowns }: Plain<Ground>, part: Part): void {
  const [first, end] = shareOf(part, heights.length);
  for (let cell = first; cell < end; cell++) heights[cell] += unknowns[cell];
}

export function sample({ columns, heights, stride, frame }: Plain<Sampling>, part: Part): void {
  const across = Math.ceil(columns / stride);
  const [first, end] = shareOf(part, frame.length);
  for (let i = first; i < end; i++)
    frame[i] = heights[stride * (Math.floor(i / across) * columns + (i % across))];
}
