import { interpolateMagma, interpolateViridis } from 'd3-scale-chromatic';
import { ticks } from 'd3-array';
import { colourTable, logScale, type ColourScale } from '../../figures/colour-scales.ts';
import { image } from '../../figures/image.ts';
import {
  legend,
  LEGEND,
  northArrow,
  SCALE_BAR_WIDTH,
  scaleBar,
} from '../../figures/map-furniture.ts';
import { at, element, page, text } from '../../figures/svg.ts';
import { coastsIn } from '../../geography/coasts.ts';
import type { Lattice } from '../../geography/lattice.ts';
import {
  formatLatitude,
  formatLongitude,
  METRES_PER_DEGREE,
  RADIAN,
  type Bounds,
  type Place,
} from '../../geography/sphere.ts';
import { formatTime, HOUR } from '../../weather/time.ts';
import { counted, formatNumber } from '../../wording.ts';
import type { Outcome } from './outcome.ts';
import { densityGrid, northFirst } from './writing.ts';

const SIDE = 560;
const [LEFT, TOP, GAP] = [64, 48, 64];
const [SEA, LAND, COAST] = ['#e4edf4', '#f6f4ee', '#66717c'];

/** Maps of passage and stopover, as far as any bird went. */
export function densityFigure(outcome: Outcome): string {
  const { plan, census, records } = outcome;
  const { start, hours } = plan;
  const { density, passage, stopover } = uncut(outcome);
  const bounds = visitedBounds(density, passage);
  const { west, south, east, north } = bounds;
  const narrowing = Math.cos(((south + north) / 2) * RADIAN);
  const perDegree = SIDE / Math.max((east - west) * narrowing, north - south);
  const onPage = ([x, y]: Place) => [(x - west) * narrowing * perDegree, (north - y) * perDegree];
  const [width, height] = onPage([east, south]);
  const panelWidth = Math.ceil(Math.max(width, LEGEND.width + SCALE_BAR_WIDTH + 80));
  const coasts = coastsIn(bounds);
  const [land, lakes] = [coasts.land, coasts.lakes].map((rings) =>
    rings
      .map(
        (ring) =>
          `M${ring
            .map((place) =>
              onPage(place)
                .map((pixels) => pixels.toFixed(1))
                .join(' '),
            )
            .join('L')}Z`,
      )
      .join(''),
  );
  const [left, top] = onPage([density.west, density.south + density.rows / density.perDegree]);
  const cell = perDegree / density.perDegree;
  const axes = [
    ...ticks(west, east, 5).map((x) =>
      text(onPage([x, 0])[0], height + 15, formatLongitude(x), {
        'text-anchor': 'middle',
        'font-size': 11,
      }),
    ),
    ...ticks(south, north, 5).map((y) =>
      text(-6, onPage([0, y])[1] + 4, formatLatitude(y), { 'text-anchor': 'end', 'font-size': 11 }),
    ),
  ];

  const layers = [
    ['Passage (bird-hours of flight in a cell)', interpolateMagma, passage],
    ['Stopover (bird-hours in a cell)', interpolateViridis, stopover],
  ] as const;
  const panels = layers.map(([title, palette, values], place) => {
    const most = values.reduce((found, value) => Math.max(found, value), 10);
    const scale = logScale(title, (position) => palette(0.95 - 0.9 * position), most);
    const size = { width: density.columns * cell * narrowing, height: density.rows * cell };
    const below = Math.ceil(height) + 28;
    return at(
      LEFT + place * (panelWidth + GAP),
      TOP,
      element(
        'svg',
        { width, height },
        element('rect', { width, height, fill: SEA }),
        element('path', { d: land, fill: LAND, 'fill-rule': 'evenodd' }),
        element('path', { d: lakes, fill: SEA, 'fill-rule': 'evenodd' }),
        at(left, top, image(painted(northFirst(values, density.columns), scale), density, size)),
        element('path', { d: land + lakes, fill: 'none', stroke: COAST, 'stroke-width': 0.6 }),
      ),
      element('rect', { width, height, fill: 'none', stroke: 'currentColor' }),
      ...axes,
      at(4, below, legend(scale)),
      at(
        panelWidth - SCALE_BAR_WIDTH - 36,
        below + 8,
        scaleBar(densityGrid(plan), METRES_PER_DEGREE / perDegree),
      ),
      at(panelWidth - 10, below + 24, northArrow(0)),
    );
  });
  const [first, last] = [start, start + hours * HOUR].map((time) => formatTime(time).slice(0, 10));
  const [share, low, high] = [census.survival.share, census.survival.low, census.survival.high].map(
    (values) => formatNumber(100 * values[hours]),
  );
  const leavers =
    census.left[hours] > 0 ? `, and ${formatNumber(census.left[hours])} left the data` : '';
  return page(
    `${counted(records.state.length, 'bird')}, ${first} to ${last}: survival ${share}% (95% interval ${low} to ${high})${leavers}`,
    LEFT + 2 * panelWidth + GAP + 32,
    Math.ceil(TOP + height + LEGEND.height + 48),
    ...panels,
  );
}

/** A map of the globe is turned half round, if birds cross its seam and not its middle. */
function uncut({ plan: { density }, tallies: { passage, stopover } }: Outcome) {
  const { west, columns, perDegree } = density;
  const half = Math.floor(columns / 2);
  const isFlown = (column: number) =>
    passage.some((hours, cell) => hours > 0 && cell % columns === column);
  const isGlobe = Math.abs(columns / perDegree - 360) < 1e-6;
  if (!isGlobe || !isFlown(0) || isFlown(half)) return { density, passage, stopover };
  const turned = (values: Float64Array) =>
    values.map((_, cell) => values[cell - (cell % columns) + ((cell + half) % columns)]);
  return {
    density: { ...density, west: west + half / perDegree },
    passage: turned(passage),
    stopover: turned(stopover),
  };
}

/** Where no bird flew, it is the whole lattice. */
function visitedBounds(
  { west, south, perDegree, columns, rows }: Lattice,
  passage: Float64Array,
): Bounds {
  let [left, right, bottom, top] = [columns, 0, rows, 0];
  passage.forEach((hours, cell) => {
    if (hours === 0) return;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    [left, right] = [Math.min(left, column), Math.max(right, column + 1)];
    [bottom, top] = [Math.min(bottom, row), Math.max(top, row + 1)];
  });
  const margin = right > 0 ? Math.max(4, 0.08 * (right - left), 0.08 * (top - bottom)) : Infinity;
  return {
    west: west + Math.max(0, left - 2 * margin) / perDegree,
    east: west + Math.min(columns, right + 2 * margin) / perDegree,
    south: south + Math.max(0, bottom - margin) / perDegree,
    north: south + Math.min(rows, top + margin) / perDegree,
  };
}

function painted(values: Float32Array, scale: ColourScale): Uint8ClampedArray {
  const colours = colourTable(scale);
  const pixels = new Uint8ClampedArray(4 * values.length);
  values.forEach((value, cell) => {
    if (value === 0) return;
    const colour = 3 * Math.round(255 * Math.min(1, scale.position(value)));
    pixels.set(colours.subarray(colour, colour + 3), 4 * cell);
    pixels[4 * cell + 3] = 255;
  });
  return pixels;
}
