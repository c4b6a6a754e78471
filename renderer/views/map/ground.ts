import { coastsIn, ringsIn } from '#engine/geography/coasts.ts';
import type { Place } from '#engine/geography/sphere.ts';
import { outlineOf, wraps, type WeatherGrid } from '#engine/weather/grid.ts';
import { graticuleOf } from './graticule.ts';
import type { Lens } from './lens.ts';
import type { Palette } from './palette.ts';
import { fill, pathOf, stroke, type Pen } from './pen.ts';

/** All that stays as time passes. `onLand` is painted under the coasts. */
export function paintGround(
  pen: Pen,
  lens: Lens,
  palette: Palette,
  grid: WeatherGrid,
  onLand?: () => void,
): void {
  const { west, south, east, north } = lens.bounds;
  const coasts = coastsIn(lens.bounds);
  const [land, lakes] = [coasts.land, coasts.lakes].map((rings) => pathOf(lens, rings, true));
  pen.fillStyle = palette.sea;
  pen.fillRect(0, lens.y(north), lens.width, lens.y(south) - lens.y(north));
  fill(pen, land, palette.land);
  fill(pen, lakes, palette.sea);
  onLand?.();
  stroke(pen, land, palette.coast, 0.8);
  stroke(pen, lakes, palette.coast, 0.5);

  const { meridians, parallels } = graticuleOf(lens);
  const lines = [
    ...meridians.map((longitude) => [south, north].map((end): Place => [longitude, end])),
    ...parallels.map((latitude) => [west, east].map((end): Place => [end, latitude])),
  ];
  stroke(pen, pathOf(lens, lines), palette.graticule, 1);

  const edge = pathOf(lens, edgeOf(grid, lens), true);
  const beyond = new Path2D(edge);
  beyond.rect(0, 0, lens.width, lens.height);
  fill(pen, beyond, palette.beyond);
  stroke(pen, edge, palette.edge, 1, [5, 4]);
}

/** A grid that goes round the globe has no sides, so they are put out of sight. */
function edgeOf(grid: WeatherGrid, { bounds }: Lens): Place[][] {
  if (!wraps(grid)) return ringsIn(bounds, [outlineOf(grid)]);
  const [west, east] = [bounds.west - 10, bounds.east + 10];
  const [south, north] = [grid.first[1], grid.first[1] + (grid.rows - 1) * grid.step[1]];
  return [
    [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
    ],
  ];
}
