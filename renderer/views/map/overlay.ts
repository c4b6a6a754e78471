import { northArrow, SCALE_BAR_WIDTH, scaleBar } from '#engine/figures/map-furniture.ts';
import { at, element, svgDocument, text } from '#engine/figures/svg.ts';
import { formatLatitude, formatLongitude } from '#engine/geography/sphere.ts';
import { graticuleOf } from './graticule.ts';
import type { Lens } from './lens.ts';
import type { Palette } from './palette.ts';

const CORNER = { width: SCALE_BAR_WIDTH + 56, height: 52 };
const LINE = 16;

/** The words and symbols over a map, as one SVG, for the screen and for exported pictures. */
export function overlay(lens: Lens, palette: Palette, caption: string[]): string {
  const { width, height } = lens;
  const { meridians, parallels } = graticuleOf(lens);
  const small = { 'font-size': 10, fill: palette.muted };
  const halo = {
    stroke: palette.land,
    'stroke-width': 3,
    'stroke-linejoin': 'round',
    'paint-order': 'stroke',
  };
  const labels = [
    ...meridians
      .filter((longitude) => lens.x(longitude) > 45 && lens.x(longitude) < width - 20)
      .map((longitude) =>
        text(lens.x(longitude), height - 5, formatLongitude(longitude), {
          ...small,
          'text-anchor': 'middle',
        }),
      ),
    ...parallels
      .filter((latitude) => lens.y(latitude) > LINE * caption.length + 22)
      .map((latitude) => text(5, lens.y(latitude) + 3.5, formatLatitude(latitude), small)),
    ...caption.map((line, index) =>
      text(10, 20 + LINE * index, line, index === 0 ? { 'font-weight': 600, 'font-size': 13 } : {}),
    ),
  ];
  return svgDocument(
    width,
    height,
    palette.ink,
    element('g', halo, ...labels),
    at(
      width - CORNER.width,
      height - CORNER.height,
      at(0, 4, scaleBar({ unit: 'degrees' }, lens.metresPerPixel)),
      at(SCALE_BAR_WIDTH + 32, 14, northArrow(0)),
    ),
  );
}
