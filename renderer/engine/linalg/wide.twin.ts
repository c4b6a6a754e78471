import type { Plain } from '../workspace.ts';
import type { Trial } from './wide.ts';

export function operate({ operands, results }: Plain<Trial>): void {
  for (let pair = 0; 2 * pair < operands.length; pair++) {
    const [a, b] = operands.subarray(2 * pair);
    const [x, y] = [a, b].map(Math.fround);
    const outcomes = [x + y, x * y, a + b, a * b, a / b, a * b + a];
    results.set(outcomes, outcomes.length * pair);
  }
}
