import { cellSides, type Grid } from '../raster/grid.ts';
import { sampledSize, type Patch } from '../raster/patch.ts';
import { image } from './image.ts';
import { legend, LEGEND, northArrow, SCALE_BAR_WIDTH, scaleBar } from './map-furniture.ts';
import { hillshade, naturalExaggeration, paint, type Layer } from './relief.ts';
import { at, page } from './svg.ts';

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

  const panels = layers.map((layer, index) => {
    const below = Math.ceil(height) + 14;
    return at(
      MARGIN + index * (panelWidth + MARGIN),
      TITLE_HEIGHT,
      image(paint(shade, layer), sampledSize(heights), { width, height, transform }),
      at(4, below, legend(layer.scale)),
      at(panelWidth - SCALE_BAR_WIDTH - 36, below + 8, scaleBar(grid, metresPerPixel)),
      at(panelWidth - 10, below + 24, northArrow(0)),
    );
  });
  return page(
    title,
    MARGIN + layers.length * (panelWidth + MARGIN),
    Math.ceil(TITLE_HEIGHT + height + LEGEND.height + MARGIN + 8),
    ...panels,
  );
}
