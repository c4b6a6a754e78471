import type { GeoKeys } from '../raster/grid.ts';
import type { Values } from '../raster/patch.ts';

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** What a terrain file says, before anything is assumed. */
export interface TerrainFile {
  format: string;
  columns: number;
  rows: number;
  /** The file's own nodata is already NaN. */
  values: Values;
  placement?: { corner: [number, number]; step: [number, number] };
  geoKeys?: GeoKeys;
  /** The unit of its coordinates, where that is known without a system. */
  unit?: 'metres' | 'feet' | 'degrees';
  notes?: string[];
}

export function fileNameOf(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}

/** "survey/Tile.asc" gives "Tile". */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/(?<=.)\.\w+(\.(gz|zip))?$/i, '');
}
