import { z } from 'zod';
import { landscapeFacts } from '../raster/facts.ts';
import { cellSides } from '../raster/grid.ts';
import { landscapeInfoSchema, type Landscape } from '../raster/landscape.ts';
import { matrixFacts, matrixInfoSchema, type LoadedMatrix } from './matrix-model.ts';
import { meshFacts, meshInfoSchema, type LoadedMesh } from './mesh-model.ts';
import {
  describePoints,
  pointsFacts,
  pointsInfoSchema,
  type LoadedPoints,
} from './points-model.ts';
import { describeWeather, weatherFacts } from './weather-facts.ts';
import { weatherInfoSchema, type Weather } from './weather-model.ts';
import {
  describeTracks,
  tracksFacts,
  tracksInfoSchema,
  type LoadedTracks,
} from './tracks-model.ts';

// A model is what a study works on. Its description is small, and its arrays are loaded to run.

export const modelInfoSchema = z.discriminatedUnion('kind', [
  landscapeInfoSchema,
  matrixInfoSchema,
  meshInfoSchema,
  weatherInfoSchema,
  tracksInfoSchema,
  pointsInfoSchema,
]);
export type ModelInfo = z.infer<typeof modelInfoSchema>;
export type ModelKind = ModelInfo['kind'];
/** `vectors` is a matrix whose table is taken as it stands, and never as diagonals. */
export type Reading = ModelKind | 'vectors';
export type Loaded = Landscape | LoadedMatrix | LoadedMesh | Weather | LoadedTracks | LoadedPoints;

/** For people: a heading and a value a line. */
export function factsOf(model: ModelInfo): [string, string][] {
  if (model.kind === 'weather') return weatherFacts(model);
  if (model.kind === 'tracks') return tracksFacts(model);
  if (model.kind === 'points') return pointsFacts(model);
  if (model.kind === 'mesh') return meshFacts(model);
  return model.kind === 'matrix' ? matrixFacts(model) : landscapeFacts(model);
}

/** For programs, as `inspect` and summary.json give it. */
export function describeModel(model: ModelInfo): object {
  const { source, notes } = model;
  if (model.kind === 'weather') return describeWeather(model);
  if (model.kind === 'tracks') return describeTracks(model);
  if (model.kind === 'points') return describePoints(model);
  if (model.kind === 'mesh')
    return { ...source, ...meshInfoSchema.omit({ name: true, source: true }).parse(model) };
  if (model.kind === 'matrix') {
    const { structure, hasRightSide } = model;
    return { kind: 'matrix', ...source, ...structure, hasRightSide, notes };
  }
  const { columns, rows, corner, step, unit, crs } = model.grid;
  const placed = unit !== 'cells';
  return {
    kind: 'raster',
    ...source,
    columns,
    rows,
    ...model.statistics,
    corner: placed ? corner : null,
    step: placed ? step : null,
    unit,
    cellMetres: placed ? cellSides(model.grid) : null,
    crs: crs?.name ?? null,
    notes,
  };
}
