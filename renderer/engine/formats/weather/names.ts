import type { Variable, Vertical } from './variable.ts';

export type Quantity = 'eastward' | 'northward' | 'rain' | 'pressure' | 'surface pressure';
type Names = Pick<Variable, 'name' | 'standardName' | 'longName'>;

interface Clues {
  standard: RegExp;
  /** The most fitting first, since a forecast may have several measures of rain or pressure. */
  usual: RegExp[];
  long: RegExp;
}

const wind = (
  letter: string,
  axis: string,
  towards: string,
  along: string,
  codes: string,
): Clues => ({
  standard: new RegExp(`^((grid_)?${towards}ward|${axis})_wind$`),
  usual: [
    new RegExp(
      `^(${letter}(a|as|wnd|wind|_wind|grd|_grd)?(_?\\d+_?(m|mb|hpa)?)?|\\d+${letter}(_gds.*)?|${letter}(grd|_grd|_gds\\d+)_.*|` +
        `(\\d+_?m(etre)?_)?${letter}[-_](wind_)?component.*|wind_?${letter}|(${towards}ward|${along}|${axis})_wind(_.*)?|(var|p)(${codes})(\\.128)?)$`,
    ),
  ],
  long: new RegExp(
    `^(\\d+ ?m(etre|eter)? )?(${letter}[ -](component of wind|wind( component)?|velocity)|(${towards}ward|${along}) wind( component)?)( at .*)?$`,
  ),
});

const CLUES: Record<Quantity, Clues> = {
  'surface pressure': {
    standard: /^surface_air_pressure$/,
    usual: [/^(sp|ps|psfc|pres|pres_?(sfc|surface)|(surface_pressure|pressure_surface)|var134)$/],
    long: /^surface (air )?pressure/,
  },
  eastward: wind('u', 'x', 'east', 'zonal', '33|131|165'),
  northward: wind('v', 'y', 'north', 'meridional', '34|132|166'),
  rain: {
    standard: /^(lwe_)?(thickness_of_)?(precipitation|rainfall)_(flux|rate|amount)$/,
    usual: [
      /^(prate|tprate|mtpr|avg_tprate|pr|prectot|prectotcorr)$|^(prate|precipitation_rate)_/,
      /^(tp|apcp|var228|var61|p228\.128)$|^(tp_gds|a_?pcp_|total_precipitation)/,
      /^(precip(itation)?|rain(fall)?|prcp)(_?(rate|flux|amount))?$/,
    ],
    long: /^((mean )?total precipitation( rate)?|precipitation( rate)?|rain(fall)?( rate)?)$/,
  },
  pressure: {
    standard: /^air_pressure_at_(mean_)?sea_level$/,
    usual: [
      /^(msl|prmsl|slp|psl|mslp|pmsl|var151|p151\.128)$|^(prmsl_|msl_gds|pressure_reduced_to_msl)|^(mean_)?sea_level_pressure$/,
      /^(mslet|mslma)(_|$)|^mslp_/,
    ],
    long: /^((mean )?sea[ -]level pressure|pressure reduced to msl)$/,
  },
};

const ownName = ({ name }: Pick<Names, 'name'>) => name.replace(/.*\//, '').toLowerCase();

/** Of two variables that give the same quantity, the one of lower `rank` is taken. */
export function meaningOf(names: Names): { quantity: Quantity; rank: number } | undefined {
  const entries = Object.entries(CLUES) as [Quantity, Clues][];
  const standard = names.standardName?.toLowerCase() ?? '';
  const placeIn = ({ usual }: Clues) => usual.findIndex((pattern) => pattern.test(ownName(names)));
  const byStandard = entries.find(([, clues]) => clues.standard.test(standard));
  const found =
    byStandard ??
    entries.find(([, clues]) => placeIn(clues) >= 0) ??
    entries.find(([, clues]) => clues.long.test(names.longName?.toLowerCase() ?? ''));
  if (!found) return undefined;
  const [quantity, clues] = found;
  const place = placeIn(clues);
  if (quantity === 'eastward' || quantity === 'northward') {
    // A sea's currents are called u and v too.
    if (/water|current|stress/.test(standard)) return undefined;
    return { quantity, rank: byStandard ? 0 : place >= 0 ? 1 : 2 };
  }
  return { quantity, rank: place >= 0 ? place : clues.usual.length + (byStandard ? 0 : 1) };
}

/** A wind's levels. A name like u10 or U850 says more surely than a scalar coordinate does. */
export function windLevelsOf(variable: Variable): Vertical {
  const { vertical } = variable;
  if (vertical.levels.length > 1) return vertical;
  const name = ownName(variable);
  if (/^([uv]as|(var|p)16[56](\.128)?)$/.test(name)) return { kind: 'height', levels: [10] };
  const match =
    /^[uv](?:a|wnd|wind|_wind|_?grd)?_?(\d+)_?(mb|hpa|m|maboveground)?$/.exec(name) ??
    /^(\d+)()(?:_?m(?:etre)?_)?[uv]/.exec(name) ??
    /_wind_(\d+)(m|hpa)$/.exec(name);
  const level = Number(match?.[1]);
  if (!match || level < 2) return vertical;
  const unit = match.at(2);
  const isPressure = unit ? unit === 'mb' || unit === 'hpa' : level >= 200;
  // ERA5's u100 is at 100 m, but ECMWF's 200u and a model's U200 differ only by their coordinates.
  if (!unit && level >= 100 && vertical.levels[0] === level) return vertical;
  return { kind: isPressure ? 'pressure' : 'height', levels: [level] };
}
