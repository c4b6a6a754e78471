import { encode } from 'fast-png';
import { strFromU8 } from 'fflate';
import { cellSides, type Grid } from '../raster/grid.ts';
import { sampledSize, type Patch } from '../raster/patch.ts';
import { legend, LEGEND, northArrow, SCALE_BAR_WIDTH, scaleBar } from './map-furniture.ts';
import { hillshade, naturalExaggeration, paint, type Layer } from './relief.ts';
import { at, element, svgDocument, text } from './svg.ts';

/** The longer side of each map, in pixels. */
export const PREVIEW_SIDE = 600;
const MARGIN = 24;
const TITLE_HEIGHT = 48;

interface MapFigure {
  title: string;
  grid: Grid;
  /** The whole grid. */
  heights: Patch;
  layers: Layer[];
}

/** An SVG of north-up maps side by side: each a layer over the hillshade, with its legend. */
export function mapFigure({ title, grid, heights, layers }: MapFigure): string {
  const [dx, dy] = cellSides(grid);
  const metresPerPixel = Math.max(dx * grid.columns, dy * grid.rows) / PREVIEW_SIDE;
  const width = (dx * grid.columns) / metresPerPixel;
  const height = (dy * grid.rows) / metresPerPixel;
  const panelWidth = Math.ceil(Math.max(width, LEGEND.width + SCALE_BAR_WIDTH + 80));
  const shade = hillshade(grid, heights, naturalExaggeration(grid, heights));
  const [flipX, flipY] = [Math.sign(grid.step[0]), -Math.sign(grid.step[1])];
  const transform = `matrix(${flipX} 0 0 ${flipY} ${flipX < 0 ? width : 0} ${flipY < 0 ? height : 0})`;
  const { rows, columns } = sampledSize(heights);

  const panels = layers.map((layer, index) => {
    const png = encode(
      { width: columns, height: rows, data: paint(shade, layer) },
      { zlib: { level: 0 } },
    );
    const href = `data:image/png;base64,${btoa(strFromU8(png, true))}`;
    const below = Math.ceil(height) + 14;
    return at(
      MARGIN + index * (panelWidth + MARGIN),
      TITLE_HEIGHT,
      element('image', {
        width,
        height,
        href,
        transform,
        preserveAspectRatio: 'none',
        'image-rendering': 'optimizeSpeed',
      }),
      at(4, below, legend(layer.scale)),
      at(panelWidth - SCALE_BAR_WIDTH - 36, below + 8, scaleBar(grid, metresPerPixel)),
      at(panelWidth - 10, below + 24, northArrow(0)),
    );
  });
  return svgDocument(
    MARGIN + layers.length * (panelWidth + MARGIN),
    Math.ceil(TITLE_HEIGHT + height + LEGEND.height + MARGIN + 8),
    '#1c2128',
    element('rect', { width: '100%', height: '100%', fill: 'white' }),
    text(MARGIN, 30, title, { 'font-size': 16 }),
    ...panels,
  );
}
