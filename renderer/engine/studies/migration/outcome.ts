import type { JobContext } from '../../device.ts';
import type { Workspace } from '../../workspace.ts';
import { censusOf, readPlaces, readRecords, type Census, type Records } from './census.ts';
import { Flock, type Members, type Tallies } from './flock.ts';
import type { Plan } from './plan.ts';
import { readTrail, tracksIn, type Track } from './tracks.ts';

export interface Outcome {
  plan: Plan;
  starts: Pick<Records, 'longitude' | 'latitude'>;
  records: Records;
  census: Census;
  tallies: Tallies;
  tracks: Track[];
}

/** Flies some birds from their release to the plan's end. */
export async function flyOut(
  space: Workspace,
  plan: Plan,
  members: Members,
  context: JobContext,
): Promise<Outcome> {
  const flock = await Flock.release(space, plan, members);
  const starts = await readPlaces(space, flock);
  await flock.advanceTo(plan.hours, context);
  const records = await readRecords(space, flock);
  const tallies = await flock.tallies();
  const trail = await readTrail(space, flock);
  return context.stopwatch.time('summarise', () => ({
    plan,
    starts,
    records,
    tallies,
    census: censusOf(records, plan.start, tallies.flying),
    tracks: tracksIn(trail, flock),
  }));
}
