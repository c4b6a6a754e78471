import {
  boundsOfRing,
  nearMeridian,
  RADIAN,
  type Bounds,
  type Place,
} from '../../geography/sphere.ts';
import { placer, type WeatherGrid } from '../grid.ts';

const TILE = 16;

/** A square of nodes. Each of its rows is `width` nodes from one of the `starts`. */
export interface Tile {
  bounds: Bounds;
  starts: number[];
  width: number;
}

/** Where a grid's nodes lie, and tiles by which a layer visits only those within its reach. */
export class Nodes {
  private static known = new WeakMap<WeatherGrid, Nodes>();

  static of(grid: WeatherGrid): Nodes {
    const nodes = this.known.get(grid) ?? new Nodes(grid);
    this.known.set(grid, nodes);
    return nodes;
  }

  readonly count: number;
  readonly longitude: Float64Array;
  readonly latitude: Float64Array;
  readonly sinLongitude: Float64Array;
  readonly cosLongitude: Float64Array;
  readonly sinLatitude: Float64Array;
  readonly cosLatitude: Float64Array;
  readonly tiles: Tile[] = [];

  private constructor(grid: WeatherGrid) {
    const { columns, rows } = grid;
    const placeOf = placer(grid);
    this.count = columns * rows;
    this.longitude = new Float64Array(this.count);
    this.latitude = new Float64Array(this.count);
    for (let bottom = 0; bottom < rows; bottom += TILE) {
      for (let left = 0; left < columns; left += TILE) {
        const width = Math.min(TILE, columns - left);
        const starts: number[] = [];
        const places: Place[] = [];
        for (let row = bottom; row < Math.min(rows, bottom + TILE); row++) {
          starts.push(row * columns + left);
          for (let column = left; column < left + width; column++) {
            const place = placeOf(column, row);
            this.longitude[row * columns + column] = place[0];
            this.latitude[row * columns + column] = place[1];
            places.push(place);
          }
        }
        this.tiles.push({ bounds: boundsOfRing(places), starts, width });
      }
    }
    this.sinLongitude = this.longitude.map((degrees) => Math.sin(degrees * RADIAN));
    this.cosLongitude = this.longitude.map((degrees) => Math.cos(degrees * RADIAN));
    this.sinLatitude = this.latitude.map((degrees) => Math.sin(degrees * RADIAN));
    this.cosLatitude = this.latitude.map((degrees) => Math.cos(degrees * RADIAN));
  }

  tilesIn({ west, south, east, north }: Bounds): Tile[] {
    return this.tiles.filter(({ bounds: own }) => {
      if (own.south > north || own.north < south) return false;
      const apart = nearMeridian((own.west + own.east - west - east) / 2);
      return 2 * Math.abs(apart) <= own.east - own.west + east - west + 1e-9;
    });
  }
}

/** Visits the tiles' rows, each from its first node up to its `end`. */
export function eachRow(tiles: Iterable<Tile>, visit: (first: number, end: number) => void): void {
  for (const { starts, width } of tiles) for (const first of starts) visit(first, first + width);
}
