import type { Workspace } from '../../workspace.ts';
import type { Flock } from './flock.ts';
import { hasEnded, TRAIL } from './states.ts';

/** A bird at each hour from 0 to its end. Its longitudes are those of the flock. */
export interface Track {
  longitudes: Float64Array;
  latitudes: Float64Array;
  /** For the hour that follows. */
  states: Uint8Array;
}

export function readTrail(space: Workspace, { batches }: Flock): Promise<Float64Array> {
  return space.read(batches[0].trail);
}

/** A trail marks only the hours in which something happened. Between them a bird stays as it was. */
export function tracksIn(trail: Float64Array, { batches, hour: last }: Flock): Track[] {
  const { tracked, entry } = batches[0].batch;
  return Array.from({ length: tracked }, (_, seat) => {
    const [longitudes, latitudes] = [0, 1].map(() => new Float64Array(last + 1));
    const states = new Uint8Array(last + 1);
    let hours = 0;
    for (
      let marked = seat * entry;
      hours <= last && !(hours > 0 && hasEnded(states[hours - 1]));
      hours++
    ) {
      const at = (hours * tracked + seat) * entry;
      if (trail[at + TRAIL.state] > 0) marked = at;
      longitudes[hours] = trail[marked + TRAIL.longitude];
      latitudes[hours] = trail[marked + TRAIL.latitude];
      states[hours] = trail[marked + TRAIL.state] - 1;
    }
    return {
      longitudes: longitudes.subarray(0, hours),
      latitudes: latitudes.subarray(0, hours),
      states: states.subarray(0, hours),
    };
  });
}

/** The hours between which the bird moves, and its first and last. */
export function turningHours({ longitudes, latitudes }: Track): number[] {
  const moves = (hour: number) =>
    longitudes[hour] !== longitudes[hour - 1] || latitudes[hour] !== latitudes[hour - 1];
  return Array.from(longitudes.keys()).filter((hour) => moves(hour) || moves(hour + 1));
}
