import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { Picking } from './pick.ts';

export function pick({ places, vector, list, back }: Plain<Picking>, part: Part): void {
  const [first, end] = shareOf(part, list.length);
  for (let i = first; i < end; i++) {
    if (back) vector[places[i]] = list[i];
    else list[i] = vector[places[i]];
  }
}
