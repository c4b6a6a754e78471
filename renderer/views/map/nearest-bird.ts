import { nearMeridian } from '#engine/geography/sphere.ts';
import { PLACE } from '#engine/studies/migration/states.ts';
import type { Lens, Pixel } from './lens.ts';

const REACH_PIXELS = 12;

/** Among birds that are `share` of the way between two hours. Of two on one spot, the upper is taken. */
export function nearestBird(
  [before, after]: ArrayLike<number>[],
  share: number,
  lens: Lens,
  [x, y]: Pixel,
): number | undefined {
  let [nearest, least]: [number | undefined, number] = [undefined, REACH_PIXELS];
  for (let at = 0; at < before.length; at += PLACE.length) {
    const [east, north] = [at + PLACE.longitude, at + PLACE.latitude];
    const pixel = lens.toScreen([
      before[east] + share * nearMeridian(after[east] - before[east]),
      before[north] + share * (after[north] - before[north]),
    ]);
    const distance = Math.hypot(pixel[0] - x, pixel[1] - y);
    if (distance <= least) [nearest, least] = [at / PLACE.length, distance];
  }
  return nearest;
}
