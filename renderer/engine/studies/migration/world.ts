import type { FieldName } from '../../models/weather-model.ts';
import type { Workspace } from '../../workspace.ts';
import { areaOf } from './area.ts';
import type { Tallying, World } from './kernels.ts';
import { widestOf, type Plan } from './plan.ts';
import type { Region } from './regions.ts';
import { Ring, type Plane } from './ring.ts';
import { rulesOf } from './rules.ts';
import { tablesOf } from './tables.ts';

const COPIES = { hardware: 16, software: 4 };
/** More copies than fit in this many tallies would not stay in a cache. */
const CACHED_TALLIES = 2 ** 22;
/** The first tally is a flag, and has a line of the cache to itself. */
const FIRST_TALLY = 32;

/** Puts a plan on a device, for a flock of so many birds. Its rings are empty as yet. */
export async function buildWorld(
  space: Workspace,
  plan: Plan,
  birds: number,
): Promise<{ world: World; rings: Ring[] }> {
  const { weather, parameters, surfaces } = plan;
  const tables = tablesOf(plan);
  const field = (name: FieldName) => (weather.fields.includes(name) ? name : null);
  const [rain, pressure] = [field('rain'), field('pressure')];
  const windPlanes: Plane[] = plan.levels.map((level) => ({ fields: ['u', 'v'], level }));
  if (field('u10') && field('v10')) windPlanes.push({ fields: ['u10', 'v10'] });
  const winds = new Ring(space, weather, tables, {
    label: 'wind',
    planes: windPlanes,
    gain: parameters.wind === 'still' ? 0 : 1,
    history: 0,
  });
  const air = new Ring(space, weather, tables, {
    label: 'rain and pressure',
    planes: rain || pressure ? [{ fields: [rain, pressure] }] : [],
    gain: 1,
    history: pressure ? parameters.trendHours : 0,
  });
  const rules = rulesOf(plan, tables.headingRow);
  const tallying = tallyingOf(space, plan, birds);
  const tabled = (region: Region, firstEdge: number) => ({
    ...region,
    firstEdge,
    edges: region.corners.length,
  });
  const world: World = {
    almanac: tables.almanac,
    tables: space.array('tables', 'narrow', tables.values.length),
    area: { ...areaOf(weather.grid), windMask: winds.mask, airMask: air.mask },
    sky: {
      levels: plan.levels.length,
      windPlanes: windPlanes.length,
      hasRain: !!rain,
      hasPressure: !!pressure,
    },
    winds: winds.array,
    air: air.array,
    surfaceLattice: surfaces.lattice,
    surfaces: space.array('land and water', 'index', surfaces.words.length),
    headingLattice: plan.headingField?.lattice ?? null,
    densityLattice: plan.density,
    rules,
    release: {
      seed: rules.seed,
      tries: plan.tries,
      widest: widestOf(plan.origin),
      startHours: Math.round(24 * parameters.startDays),
      fuel: rules.fuel,
    },
    origin: tabled(plan.origin, tables.originRow),
    goal: tabled(plan.goal, tables.goalRow),
    tallying,
    tallies: space.array('density', 'index', tallying.copies * tallying.copyLength),
  };
  await space.write(world.tables, tables.values);
  await space.write(world.surfaces, surfaces.words);
  return { world, rings: [winds, air] };
}

function tallyingOf(space: Workspace, { density, hours }: Plan, birds: number): Tallying {
  const cells = density.columns * density.rows;
  const copyLength = FIRST_TALLY + 2 * cells + hours + 1;
  const useful = Math.min(
    space.software ? COPIES.software : COPIES.hardware,
    CACHED_TALLIES / copyLength,
    birds / 4096,
  );
  // No cell of a copy can then overflow, even if its birds spend every hour there.
  const needed = (birds * hours) / 2 ** 31;
  return {
    copies: Math.max(1, Math.floor(useful), Math.ceil(needed)),
    copyLength,
    passage: FIRST_TALLY,
    stopover: FIRST_TALLY + cells,
    flying: FIRST_TALLY + 2 * cells,
  };
}
