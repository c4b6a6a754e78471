import { call, type Workspace } from '../workspace.ts';
import type { Preconditioner } from './krylov.ts';
import { largestOf } from './matrix.ts';
import { scaledDiagonal, type Scaled } from './scaling.ts';
import { solveTridiagonal } from './tridiagonal.ts';

type Build = (space: Workspace, scaled: Scaled) => Promise<Preconditioner>;

async function scalingBy(space: Workspace, values: Float64Array): Promise<Preconditioner> {
  const scaling = space.array('preconditioner', 'narrow', values.length);
  await space.write(scaling, values);
  return { scaling, improve: () => [] };
}

/** A row with nothing on its diagonal is left as it is. */
const diagonal: Build = (space, scaled) => {
  const values = new Float64Array(scaled.matrix.rows);
  scaledDiagonal(scaled, 0)(values, 0);
  for (let i = 0; i < values.length; i++) values[i] = 1 / (values[i] || 1);
  return scalingBy(space, values);
};

/** The three middle diagonals, solved exactly. It suits strong coupling along the numbering. */
const line: Build = async (space, scaled) => {
  const length = scaled.matrix.rows;
  const [lower, main, upper] = await Promise.all(
    [-1, 0, 1].map(async (offset) => {
      const array = space.array('line preconditioner', 'wide', length);
      await space.write(array, scaledDiagonal(scaled, offset));
      return array;
    }),
  );
  const lines = { systems: 1, length, strided: false, lower, diagonal: main, upper };
  return {
    ...(await scalingBy(space, new Float64Array(length).fill(1))),
    improve: (_, unknowns) => [call(solveTridiagonal, { ...lines, unknowns })],
  };
};

/** It undoes the scaling, which is itself a preconditioner. */
const none: Build = (space, { rowScales, columnScales }) => {
  const values = rowScales.map((scale, i) => 1 / Math.abs(scale * columnScales[i]));
  const largest = largestOf(values);
  return scalingBy(
    space,
    values.map((value) => value / largest),
  );
};

export const preconditioners = { diagonal, line, none };
