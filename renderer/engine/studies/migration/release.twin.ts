import { cellOf } from '../../geography/lattice.ts';
import { RADIAN } from '../../geography/sphere.ts';
import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { nextDecision } from './almanac.twin.ts';
import { Bird } from './bird.twin.ts';
import { PURPOSE, uniforms } from './chance.twin.ts';
import type { Releasing } from './kernels.ts';
import { isWithin } from './regions.ts';
import { Spot } from './sky.twin.ts';
import { LEDGER, SURFACE, surfaceIn } from './states.ts';

/** Sets each bird down at its start, to wait for its first sunset. */
export function release(args: Plain<Releasing>, part: Part): void {
  const { origin, surfaces, surfaceLattice } = args;
  const { seed, tries, widest, startHours, fuel } = args.release;
  const [bird, spot] = [new Bird(args), new Spot(args)];
  bird.ledger[LEDGER.fuel] = fuel;
  bird.ledger[LEDGER.over] = SURFACE.land;
  const [first, end] = shareOf(part, args.batch.count);
  for (bird.seat = first; bird.seat < end; bird.seat++) {
    [bird.longitude, bird.latitude] = [origin.longitude, origin.latitude];
    for (let attempt = 1; attempt <= tries; attempt++) {
      const u = uniforms(seed, bird.number, attempt, PURPOSE.release);
      const longitude = spot.onGlobe(origin.west + u[0] * (origin.east - origin.west));
      const latitude = origin.south + u[1] * (origin.north - origin.south);
      spot.locate(longitude, latitude);
      const isEven = u[2] * widest < Math.cos(latitude * RADIAN);
      const isLand =
        surfaceIn(surfaces, cellOf(surfaceLattice, longitude, latitude)) === SURFACE.land;
      if (isEven && spot.inside && isLand && isWithin(origin, longitude, latitude)) {
        [bird.longitude, bird.latitude] = [longitude, latitude];
        break;
      }
    }
    const share = Math.floor(65536 * uniforms(seed, bird.number, 0, PURPOSE.release)[0]);
    bird.ledger[LEDGER.hour] = nextDecision(
      args,
      bird.longitude,
      bird.latitude,
      (share * startHours) >>> 16,
    );
    bird.store();
    bird.markTrail(0);
  }
}
