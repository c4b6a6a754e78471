import type { Weather } from '#engine/models/weather-model.ts';
import { inputsOf, loadModel } from '#engine/project/models.ts';
import type { Contents, Model } from '#engine/project/store.ts';
import type { Landscape } from '#engine/raster/landscape.ts';
import { planFlight, type Plan } from '#engine/studies/migration/plan.ts';
import { api } from './api.ts';
import type { Flight } from './stores/scenarios.ts';

/** Each edit to the form makes a new plan, of the same rasters. */
const rasters = new WeakMap<Model, Landscape>();

async function rasterOf(model?: Model): Promise<Landscape | undefined> {
  if (model?.kind !== 'landscape') return undefined;
  const raster = rasters.get(model) ?? (await loadModel<'landscape'>(api, model));
  rasters.set(model, raster);
  return raster;
}

export async function planned(contents: Contents, weather: Weather, flight: Flight): Promise<Plan> {
  const models = inputsOf(contents, flight);
  const [land, headingMap] = await Promise.all([models.land, models.headingMap].map(rasterOf));
  return planFlight({ weather, land, headingMap }, flight.parameters);
}
