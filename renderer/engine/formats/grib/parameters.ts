import type { Field } from './field.ts';

export interface Parameter {
  /** As ecCodes shortens it. One that we do not know has its numbers. */
  name: string;
  longName: string | null;
  standardName: string | null;
  units: string | null;
  /** The height in metres that its number implies, whatever the level says. */
  height?: number;
}

const known = (name: string, longName: string, standardName: string | null, units: string) => ({
  name,
  longName,
  standardName,
  units,
});
const AT_SEA = 'air_pressure_at_mean_sea_level';

const U = known('u', 'U component of wind', 'eastward_wind', 'm s**-1');
const V = known('v', 'V component of wind', 'northward_wind', 'm s**-1');
const PRESSURE = known('pres', 'Pressure', null, 'Pa');
const SP = known('sp', 'Surface pressure', 'surface_air_pressure', 'Pa');
const MSL = known('msl', 'Mean sea level pressure', AT_SEA, 'Pa');
const PRMSL = known('prmsl', 'Pressure reduced to mean sea level', AT_SEA, 'Pa');
const MSLET = known('mslet', 'Mean sea level pressure (Eta reduction)', AT_SEA, 'Pa');
const MSLMA = known('mslma', 'Mean sea level pressure (MAPS reduction)', AT_SEA, 'Pa');
const TP = known('tp', 'Total precipitation', 'precipitation_amount', 'kg m**-2');
const TP_DEPTH = { ...TP, standardName: 'lwe_thickness_of_precipitation_amount', units: 'm' };
const PRATE = known('prate', 'Precipitation rate', 'precipitation_flux', 'kg m**-2 s**-1');
const TPRATE = { ...PRATE, name: 'tprate', longName: 'Total precipitation rate' };

export const [NCEP, ECMWF] = [7, 98];
type Table = Partial<Record<string, Parameter>>;

/** By their numbers in the WMO's part of GRIB 1's table 2. */
const WMO_1: Table = { 1: PRESSURE, 2: PRMSL, 33: U, 34: V, 59: PRATE, 61: TP };

/** By table and number. */
const LOCAL_1: Partial<Record<number, Table>> = {
  [NCEP]: { '2.129': MSLMA, '2.130': MSLET },
  [ECMWF]: {
    '128.131': U,
    '128.132': V,
    '128.134': SP,
    '128.151': MSL,
    '128.165': { ...U, height: 10 },
    '128.166': { ...V, height: 10 },
    '128.228': TP_DEPTH,
    '228.228': TP,
    '228.239': { ...U, height: 200 },
    '228.240': { ...V, height: 200 },
    '228.246': { ...U, height: 100 },
    '228.247': { ...V, height: 100 },
    '235.55': TPRATE,
  },
};

/** By discipline, category and number. */
const WMO_2: Table = {
  '0.1.7': PRATE,
  '0.1.8': TP,
  '0.1.52': TPRATE,
  '0.2.2': U,
  '0.2.3': V,
  '0.3.0': PRESSURE,
  '0.3.1': PRMSL,
};
const LOCAL_2: Partial<Record<number, Table>> = {
  [NCEP]: { '0.3.192': MSLET, '0.3.198': MSLMA },
  [ECMWF]: { '0.1.193': TP_DEPTH },
};

function unknown(numbers: string): Parameter {
  return { name: `param${numbers}`, longName: null, standardName: null, units: null };
}

export function parameter1(centre: number, table: number, number: number): Parameter {
  const numbers = `${table}.${number}`;
  // JMA's table 200, of its reanalysis, keeps the WMO's numbers too.
  const isWmo = table < 128 || (centre === 34 && table === 200);
  return (isWmo ? WMO_1[number] : undefined) ?? LOCAL_1[centre]?.[numbers] ?? unknown(numbers);
}

export function parameter2(centre: number, discipline: number, category: number, number: number) {
  // ECMWF carries its tables of GRIB 1 over as the categories of discipline 192.
  if (centre === ECMWF && discipline === 192) return parameter1(centre, category, number);
  const numbers = `${discipline}.${category}.${number}`;
  return WMO_2[numbers] ?? LOCAL_2[centre]?.[numbers] ?? unknown(numbers);
}

/** A parameter as its level and statistic make it: pressure at the surface is `sp`, and wind at 10 m `10u`. */
export function quantityOf({ edition, parameter, level, statistic }: Field): Parameter {
  if (statistic === 'other') return { ...unknown(''), name: `statistic_${parameter.name}` };
  const isAtGround = level.kind === 'surface' || (level.kind === 'height' && level.value === 0);
  if (parameter === PRESSURE && isAtGround) return SP;
  if (parameter === PRESSURE && level.kind === 'sea') return MSL;
  // In GRIB 2, accumulating a rate multiplies its unit by seconds.
  const isRate = parameter === PRATE || parameter === TPRATE;
  if (isRate && edition === 2 && statistic === 'accumulation') return TP;
  if (level.kind === 'other') return { ...parameter, name: `${parameter.name}_level${level.code}` };
  if (level.kind !== 'height' || isAtGround) return parameter;
  const { name } = parameter;
  const isWind = name === 'u' || name === 'v';
  return { ...parameter, name: isWind ? `${level.value}${name}` : `${name}_${level.value}m` };
}

/** The members of an ensemble have names of their own, so that files of different ones are never joined. */
export function memberName(name: string, member = 'number=0'): string {
  return member === 'number=0' ? name : `${name}_${member.replace(/\W/g, '_')}`;
}
