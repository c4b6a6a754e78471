import { globals } from 'geotiff';
import { InputError } from '../errors.ts';
import { metresPerDegree, type GeoKeys, type Grid } from './grid.ts';

/** Key numbers and codes of the GeoTIFF standard. */
export const GEO_KEY = {
  modelType: 1024,
  rasterType: 1025,
  citation: 1026,
  geographicType: 2048,
  geographicCitation: 2049,
  projectedType: 3072,
  projectedCitation: 3073,
  linearUnits: 3076,
  firstVertical: 4096,
};
export const MODEL = { projected: 1, geographic: 2 };
export const USER_DEFINED = 32767;
const LINEAR_UNITS: Partial<Record<number, number>> = { 9001: 1, 9002: 0.3048, 9003: 1200 / 3937 };
/** GDAL and ArcGIS keep a system that has no code as well-known text after these words. */
export const TEXT_PREFIX = 'ESRI PE String = ';

export const WGS84_KEYS: GeoKeys = {
  [GEO_KEY.modelType]: MODEL.geographic,
  [GEO_KEY.geographicType]: 4326,
};

export type Reference = Pick<Grid, 'crs' | 'unit' | 'metresPerUnit'>;

const METRES_PER_UNIT = { metres: 1, feet: 0.3048, degrees: 1 };

/** Where only the unit is known. */
export function referenceIn(unit: keyof typeof METRES_PER_UNIT): Reference {
  return { crs: null, unit, metresPerUnit: [METRES_PER_UNIT[unit], METRES_PER_UNIT[unit]] };
}

/** What the keys say of a grid centred on `centre`, or null where they name no system. */
export async function referenceOf(
  geoKeys: GeoKeys,
  centre: [number, number],
): Promise<Reference | null> {
  const keys = geoKeys as Partial<GeoKeys>;
  const { citations, wkt } = citationsIn(keys);
  const model = keys[GEO_KEY.modelType];
  const projected = model === MODEL.projected || GEO_KEY.projectedType in keys;
  const geographic = wkt
    ? wkt.startsWith('GEO')
    : model === MODEL.geographic || (!projected && GEO_KEY.geographicType in keys);
  const declared = LINEAR_UNITS[Number(keys[GEO_KEY.linearUnits])];
  if (!wkt && !geographic && !projected && !declared) return null;

  const code = Number(keys[geographic ? GEO_KEY.geographicType : GEO_KEY.projectedType]);
  const title = wkt ? /"([^"]+)"/.exec(wkt)?.[1] : citations.at(0)?.split('|')[0];
  const crs = { name: code < USER_DEFINED ? `EPSG:${code}` : (title ?? 'user-defined'), geoKeys };
  if (geographic) return { crs, unit: 'degrees', metresPerUnit: [1, 1] };

  const measured = await measure(wkt ?? (await proj4Text(geoKeys)), centre);
  const nominal = declared ?? measured?.nominal ?? 1;
  const unit = nominal === 1 ? 'metres' : Math.abs(nominal - 0.3048) < 1e-5 ? 'feet' : 'map units';
  const [east, north] = measured?.scales ?? [1, 1];
  // Projections made for measuring, such as UTM, keep their cells' round size and square shape.
  // Mercator changes the size, and an equirectangular map the shape too.
  const mean = Math.sqrt(east * north);
  const even = Math.abs(mean - 1) > 0.01 ? mean : 1;
  const scales = Math.abs(east / north - 1) > 0.05 ? [east, north] : [even, even];
  return { crs, unit, metresPerUnit: [nominal * scales[0], nominal * scales[1]] };
}

function citationsIn(keys: Partial<GeoKeys>): { citations: string[]; wkt?: string } {
  const citations = [GEO_KEY.projectedCitation, GEO_KEY.citation, GEO_KEY.geographicCitation]
    .map((key) => keys[key])
    .filter((value) => typeof value === 'string');
  const wkt = citations.find((text) => text.startsWith(TEXT_PREFIX))?.slice(TEXT_PREFIX.length);
  return { citations, wkt };
}

/** Turns a longitude and latitude into the x and y of a projected system. Null if proj4 cannot. */
export async function projectionOf(
  geoKeys: GeoKeys,
): Promise<((place: number[]) => number[]) | null> {
  const { default: proj4 } = await import('proj4');
  try {
    const converter = proj4('WGS84', citationsIn(geoKeys).wkt ?? (await proj4Text(geoKeys)));
    return (place) => converter.forward(place);
  } catch {
    return null;
  }
}

async function proj4Text(geoKeys: GeoKeys): Promise<string> {
  const { toProj4 } = await import('geotiff-geokeys-to-proj4');
  const names: Partial<Record<string, string>> = globals.geoKeyNames;
  const named = Object.entries(geoKeys).map(([key, value]) => [
    names[key],
    Array.isArray(value) && value.length === 1 ? value[0] : value,
  ]);
  return toProj4(Object.fromEntries(named) as Parameters<typeof toProj4>[0]).proj4;
}

/** The map unit in metres, and ground over map length along x and y. Null if proj4 cannot tell. */
async function measure(
  definition: string,
  [x, y]: [number, number],
): Promise<{ nominal: number; scales: number[] } | null> {
  const { default: proj4 } = await import('proj4');
  try {
    const projection = proj4.Proj(definition);
    const { to_meter: nominal = 1, projName } = projection as {
      to_meter?: number;
      projName?: string;
    };
    if (projName === 'longlat') return null;
    const toDegrees = proj4(projection, proj4.Proj('WGS84'));
    const here = toDegrees.forward([x, y]);
    const perDegree = metresPerDegree(here[1]);
    const lengths = [toDegrees.forward([x + 1, y]), toDegrees.forward([x, y + 1])].map((there) =>
      Math.hypot((there[0] - here[0]) * perDegree[0], (there[1] - here[1]) * perDegree[1]),
    );
    return { nominal, scales: lengths.map((length) => length / nominal || 1) };
  } catch {
    return null;
  }
}

export function checkLatitudes({ corner, step, rows }: Omit<Grid, keyof Reference>): void {
  const centres = [corner[1] + step[1] / 2, corner[1] + (rows - 0.5) * step[1]];
  if (centres.some((latitude) => Math.abs(latitude) > 90 + 1e-6)) {
    throw new InputError(
      `the grid is said to be in degrees, but its rows run from ${centres.join(' to ')}. ` +
        'Give its true map units',
    );
  }
}
