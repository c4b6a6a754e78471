import { byRows, type Matrix } from './matrix.ts';

interface TestSystem {
  description: string;
  /** About how many entries it has at an order. */
  entries(order: number): number;
  /** On a grid, the order is rounded to a whole square or cube. */
  make(order: number): { matrix: Matrix; rightSide?: Float64Array };
}

/** From 0 to 1, and the same for the same arguments. */
function scatter(row: number, column: number): number {
  let mixed = Math.imul(row + 1, 0x9e3779b1) ^ Math.imul(column + 1, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x7feb352d);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b) >>> 0) / 2 ** 32;
}

/** Differences on a grid with fixed edges. `drift` is the Péclet number of a cell, along every axis. */
function grid(description: string, dimensions: number, drift = 0): TestSystem {
  return {
    description,
    entries: (order) => (2 * dimensions + 1) * order,
    make(order) {
      const side = Math.round(order ** (1 / dimensions));
      const rows = side ** dimensions;
      const strides = Array.from({ length: dimensions }, (_, axis) => side ** axis);
      const falling = strides.toReversed();
      const matrix = byRows({ rows, columns: rows }, this.entries(rows), (row, add) => {
        for (const stride of falling)
          if (Math.floor(row / stride) % side > 0) add(row - stride, -1 - drift);
        add(row, dimensions * (2 + drift));
        for (const stride of strides)
          if (Math.floor(row / stride) % side < side - 1) add(row + stride, -1);
      });
      return { matrix };
    },
  };
}

const tridiagonal: TestSystem = {
  description: 'Random, tridiagonal and diagonally dominant',
  entries: (order) => 3 * order,
  make: (order) => ({
    matrix: byRows({ rows: order, columns: order }, 3 * order, (row, add) => {
      add(row - 1, 2 * scatter(row, 0) - 1);
      add(row, 2.1 + scatter(row, 1));
      add(row + 1, 2 * scatter(row, 2) - 1);
    }),
  }),
};

/** Each row of I − D⁻¹A is positive and adds up to 0.99, which is then its spectral radius. */
const dense: TestSystem = {
  description: "Random and dense, where Jacobi's spectral radius is 0.99",
  entries: (order) => order ** 2,
  make: (order) => ({
    matrix: byRows({ rows: order, columns: order }, order ** 2, (row, add) => {
      let others = 0;
      for (let column = 0; column < order; column++)
        if (column !== row) others += scatter(row, column);
      for (let column = 0; column < order; column++)
        add(column, column === row ? others / 0.99 || 1 : -scatter(row, column));
    }),
    // A times ones would be an eigenvector, which a Krylov method finds in one step.
    rightSide: Float64Array.from({ length: order }, (_, row) => scatter(row, order)),
  }),
};

export const testSystems = {
  tridiagonal,
  dense,
  'poisson-1d': grid("Poisson's equation on a line: tridiagonal and badly conditioned", 1),
  'poisson-2d': grid("Poisson's equation on a square: symmetric positive definite", 2),
  'poisson-3d': grid("Poisson's equation in a cube: symmetric positive definite", 3),
  'convection-2d': grid('Convection and diffusion on a square, upwind: unsymmetric', 2, 0.05),
};
