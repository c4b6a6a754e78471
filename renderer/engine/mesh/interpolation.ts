import type { Point, Shape } from './shapes.ts';

// Shape functions, worked out from a shape's nodes and basis.

function monomial([x, y, z]: Point, powers: Point, by = -1): number {
  const factor = (value: number, axis: number) =>
    axis === by ? powers[axis] * value ** Math.max(0, powers[axis] - 1) : value ** powers[axis];
  return factor(x, 0) * factor(y, 1) * factor(z, 2);
}

/**
 * The polynomial of this basis that best fits values at the `samples`. It gives a function for each
 * sample's share in the value at a point, or in the derivative along the axis `by`.
 */
export function fitted(basis: Point[], samples: Point[]): (at: Point, by?: number) => number[] {
  const values = samples.map((sample) => basis.map((powers) => monomial(sample, powers)));
  // Each row is an equation for the coefficients, and then its right-hand side for each sample.
  const rows =
    samples.length === basis.length
      ? values.map((row, i) => [...row, ...samples.map((_, j) => Number(i === j))])
      : basis.map((_, i) => [
          ...basis.map((_, j) => values.reduce((sum, row) => sum + row[i] * row[j], 0)),
          ...values.map((row) => row[i]),
        ]);
  for (let k = 0; k < rows.length; k++) {
    const rest = rows.splice(k).sort((a, b) => Math.abs(b[k]) - Math.abs(a[k]));
    rows.push(...rest);
    const pivot = (rows[k] = rows[k].map((value) => value / rest[0][k]));
    rows.forEach((row, i) => {
      if (i !== k) rows[i] = row.map((value, j) => value - row[k] * pivot[j]);
    });
  }
  return (at, by) => {
    const terms = basis.map((powers) => monomial(at, powers, by));
    return samples.map((_, j) =>
      terms.reduce((sum, term, i) => sum + term * rows[i][rows.length + j], 0),
    );
  };
}

const known = new Map<Shape, ReturnType<typeof fitted>>();

/** Each node's shape function at a point, or its derivative along the natural axis `by`. */
export function shapeFunctions(shape: Shape, at: Point, by?: number): number[] {
  const functions = known.get(shape) ?? fitted(shape.basis, shape.nodes);
  known.set(shape, functions);
  return functions(at, by);
}
