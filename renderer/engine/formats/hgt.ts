import { InputError } from '../errors.ts';
import { WGS84_KEYS } from '../raster/crs.ts';
import { formatNumber } from '../wording.ts';
import { stemOf, type TerrainFile } from './terrain-file.ts';

const VOID = -32768;
/** Columns and rows: 3 arc-seconds, 1 arc-second, and 1 by 2 arc-seconds at high latitudes. */
const SHAPES = [
  [1201, 1201],
  [3601, 3601],
  [1801, 3601],
];

/** An SRTM tile: big-endian int16, placed by its name, with samples centred on the whole degrees. */
export function readHgt(name: string, bytes: Uint8Array): TerrainFile {
  const position = /([NS])(\d{2})_?([EW])(\d{3})/.exec(stemOf(name).toUpperCase());
  if (!position) {
    throw new InputError('an SRTM tile is placed by its name, which must be like N44W072.hgt');
  }
  const shape = SHAPES.find(([columns, rows]) => 2 * columns * rows === bytes.length);
  if (!shape) {
    throw new InputError(
      `it has ${formatNumber(bytes.length)} bytes, and an SRTM tile has 2,884,802 or 25,934,402. ` +
        'It may be cut short',
    );
  }
  const [columns, rows] = shape;
  const south = Number(position[2]) * (position[1] === 'S' ? -1 : 1);
  const west = Number(position[4]) * (position[3] === 'W' ? -1 : 1);
  const step: [number, number] = [1 / (columns - 1), -1 / (rows - 1)];

  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const values = new Float32Array(columns * rows);
  for (let i = 0; i < values.length; i++) {
    const height = view.getInt16(2 * i);
    values[i] = height === VOID ? NaN : height;
  }
  const corner: [number, number] = [west - step[0] / 2, south + 1 - step[1] / 2];
  return {
    format: 'SRTM',
    columns,
    rows,
    values,
    placement: { corner, step },
    geoKeys: WGS84_KEYS,
  };
}
