/**
 * Sets `root` to L⁻¹, where A = L Lᵀ, and overwrites A below its diagonal. Both are dense, row by row.
 * `admit` gives the pivot to use. With 0 the unknown is left out, and has a row of zeros.
 */
export function invertFactor(
  matrix: Float64Array,
  root: Float64Array,
  order: number,
  admit: (unknown: number, pivot: number) => number,
): void {
  root.fill(0);
  for (let i = 0, row = 0; i < order; i++, row += order) {
    let first = 0;
    while (first < i && matrix[row + first] === 0) first++;
    let pivot = matrix[row + i];
    for (let j = first; j < i; j++) {
      let sum = matrix[row + j];
      for (let k = first; k < j; k++) sum -= matrix[row + k] * matrix[j * order + k];
      pivot -= (matrix[row + j] = sum * root[j * order + j]) ** 2;
    }
    pivot = admit(i, pivot);
    if (!(pivot > 1e-30)) continue;
    const scale = (root[row + i] = 1 / Math.sqrt(pivot));
    for (let j = first; j < i; j++) {
      const share = scale * matrix[row + j];
      for (let k = 0; k <= j; k++) root[row + k] -= share * root[j * order + k];
    }
  }
}
