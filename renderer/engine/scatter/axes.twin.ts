/** Jacobi's rotations. It leaves the variances on the diagonal of `c`, and an axis in each row of `axes`. */
export function findPrincipal(c: Float64Array, axes: Float64Array, dimension: number): void {
  for (let i = 0; i < dimension * dimension; i++) axes[i] = i % (dimension + 1) === 0 ? 1 : 0;
  for (let sweep = 0; sweep < 3 * dimension - 5; sweep++) {
    for (let p = 0; p < dimension; p++) {
      for (let q = p + 1; q < dimension; q++) {
        const off = 2 * c[dimension * p + q];
        const d = c[(dimension + 1) * q] - c[(dimension + 1) * p];
        if (off * off === 0) continue;
        const tangent = (d < 0 ? -off : off) / (Math.abs(d) + Math.sqrt(d * d + off * off));
        const cosine = 1 / Math.sqrt(1 + tangent * tangent);
        for (let i = 0; i < dimension; i++) {
          turn(c, dimension * p + i, dimension * q + i, cosine, tangent * cosine);
          turn(axes, dimension * p + i, dimension * q + i, cosine, tangent * cosine);
        }
        for (let i = 0; i < dimension; i++)
          turn(c, dimension * i + p, dimension * i + q, cosine, tangent * cosine);
      }
    }
  }
}

function turn(values: Float64Array, p: number, q: number, cosine: number, sine: number): void {
  const first = values[p];
  values[p] = cosine * first - sine * values[q];
  values[q] = sine * first + cosine * values[q];
}
