import type { Lambert } from '../../weather/grid.ts';

/** What a reader finds in one file. Its complaints leave out the file's name, which `inFile` adds. */
export interface WeatherFile {
  /** "NetCDF-4", "GRIB 2" */
  format: string;
  variables: Variable[];
  /** What was assumed or passed over, in whole sentences. */
  notes: string[];
}

/**
 * One quantity in one file, as it is stored, whatever the format. It has a slice at each of its
 * times and levels. Variables of one name are joined later, so a reader may give a quantity in as
 * many parts as suits it, such as one for each level.
 */
export interface Variable {
  /** As the file has it, or as ecCodes shortens it: `u`, `10u`, `uwnd`, `prmsl`, `tp`. */
  name: string;
  /** From the CF table, such as `eastward_wind`. It decides which field this is, before `name`. */
  standardName: string | null;
  longName: string | null;
  /** As written: `m s**-1`, `Pa`, `kg m-2`. */
  units: string | null;
  /** When each slice is valid, in seconds since 1970 and in any order. For rain, its period's end. */
  times: number[];
  vertical: Vertical;
  grid: StoredGrid;
  /** Whether a wind's components lie along the axes of a Lambert grid, and not to east and north. */
  gridRelative: boolean;
  /**
   * For an accumulation or an average, when the period of each of the `times` began, if the file
   * says. The units tell an amount from a rate.
   */
  periodStarts: number[] | null;
  /**
   * Where the variable cannot be used, the reason and the fix, as a reader's complaint. It is raised
   * only if the variable is needed, and its `grid` may then be empty.
   */
  refusal?: string;
  /**
   * One slice, by its places in `times` and `vertical.levels`: unpacked, with NaN where a value is
   * missing, and with `grid.x` running fastest. It is a new array, which the caller may change.
   */
  read(time: number, level: number): Promise<Float32Array>;
}

export type Vertical =
  /** In hPa, or in metres above the ground. */
  | { kind: 'pressure' | 'height'; levels: number[] }
  /** Such as model levels or the tropopause, which birds are not flown at. */
  | { kind: 'other'; levels: number[] }
  /** The surface, sea level, or a level that the file does not name. */
  | { kind: 'none'; levels: [null] };

/**
 * The places of the columns and rows in stored order, rising or falling, and perhaps unevenly: in
 * degrees east and north, or in metres on the cone. Longitudes may jump by 360°.
 */
export interface StoredGrid {
  x: number[];
  y: number[];
  lambert: Lambert | null;
}

/** A variable among those of several files. Its `read` names the file in its complaints. */
export interface FiledVariable extends Variable {
  file: string;
}
