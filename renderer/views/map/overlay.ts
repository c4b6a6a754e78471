import { northArrow, ring, SCALE_BAR_WIDTH, scaleBar } from '#engine/figures/map-furniture.ts';
import { at, element, svgDocument, text } from '#engine/figures/svg.ts';
import { ringsIn } from '#engine/geography/coasts.ts';
import { formatLatitude, formatLongitude } from '#engine/geography/sphere.ts';
import { graticuleOf } from './graticule.ts';
import type { Lens, Pixel } from './lens.ts';
import { colourOfIndividual, whereabouts, type Individual } from './observed.ts';
import type { Palette } from './palette.ts';
import { unbroken } from './pen.ts';
import { cornersOf, placeAt, type Track } from './track.ts';

export interface Annotations {
  time: number;
  /** A title, and lines under it. */
  caption: string[];
  /** The bird that is followed. */
  followed?: Track & { name: string };
  observed: Individual[];
}

const CORNER = { width: SCALE_BAR_WIDTH + 56, height: 52 };
const LINE = 16;
const NAME = { most: 40, letters: 32, letterWidth: 6.5, height: 14 };

/** The words and symbols over a map, as one SVG, for the screen and for exported pictures. */
export function overlay(lens: Lens, palette: Palette, annotations: Annotations): string {
  const { width, height } = lens;
  const { time, caption, followed, observed } = annotations;
  const halo = {
    stroke: palette.land,
    'stroke-width': 3,
    'stroke-linejoin': 'round',
    'paint-order': 'stroke',
  };
  const lines = caption.map((line, index) =>
    text(10, 20 + LINE * index, line, index === 0 ? { 'font-weight': 600, 'font-size': 13 } : {}),
  );
  return svgDocument(
    width,
    height,
    palette.ink,
    element(
      'g',
      halo,
      ...degrees(lens, palette, LINE * caption.length + 22),
      ...names(lens, palette, observed, time),
      ...(followed ? route(lens, palette, followed, time) : []),
      ...lines,
    ),
    at(
      width - CORNER.width,
      height - CORNER.height,
      at(0, 4, scaleBar({ unit: 'degrees' }, lens.metresPerPixel)),
      at(SCALE_BAR_WIDTH + 32, 14, northArrow(0)),
    ),
  );
}

function degrees(lens: Lens, { muted }: Palette, top: number): string[] {
  const { meridians, parallels } = graticuleOf(lens);
  const small = { 'font-size': 10, fill: muted, 'stroke-width': 2, 'stroke-opacity': 0.7 };
  const centred = { ...small, 'text-anchor': 'middle' };
  return [
    ...meridians
      .filter((longitude) => lens.x(longitude) > 20 && lens.x(longitude) < lens.width - 20)
      .map((longitude) =>
        text(lens.x(longitude), lens.height - 5, formatLongitude(longitude), centred),
      ),
    ...parallels
      .filter((latitude) => lens.y(latitude) > top && lens.y(latitude) < lens.height - 20)
      .map((latitude) => text(5, lens.y(latitude) + 3.5, formatLatitude(latitude), small)),
  ];
}

/** A name that would lie on another is left out. */
function names(lens: Lens, palette: Palette, observed: Individual[], time: number): string[] {
  const written: { at: Pixel; width: number }[] = [];
  return observed.flatMap((individual, index) => {
    const { place, isPresent } = whereabouts(individual, time);
    const [x, y] = lens.toScreen(place);
    if (Math.min(x, y, lens.width - x, lens.height - y) < 0) return [];
    const { name } = individual;
    const short = name.length > NAME.letters ? `${name.slice(0, NAME.letters)}…` : name;
    const width = NAME.letterWidth * short.length;
    const isClear =
      written.length < NAME.most &&
      written.every(
        ({ at, width: other }) =>
          Math.abs(at[1] - y) > NAME.height || x > at[0] + other || at[0] > x + width,
      );
    if (isClear) written.push({ at: [x, y], width });
    const fill = colourOfIndividual(palette, index);
    return [
      isPresent ? element('path', { class: 'fix', d: `M${x} ${y - 6}l6 6l-6 6l-6 -6z`, fill }) : '',
      isClear ? text(x + 9, y + 4, short, { fill, 'font-size': 11, 'font-weight': 600 }) : '',
    ];
  });
}

function route(
  lens: Lens,
  { ink }: Palette,
  bird: Track & { name: string },
  time: number,
): string[] {
  const d = ringsIn(lens.bounds, [unbroken(cornersOf(bird))])
    .map((line) => line.map(([x, y]) => `${lens.x(x).toFixed(1)} ${lens.y(y).toFixed(1)}`))
    .map((points) => `M${points.join('L')}`)
    .join('');
  const { times } = bird;
  const place = placeAt(bird, Math.max(times[0], Math.min(time, times[times.length - 1])));
  if (!place) return [];
  const [x, y] = lens.toScreen(place);
  const marked = { d: d + ring([x, y], 7), fill: 'none' };
  return [
    element('path', { ...marked, 'stroke-width': 4, opacity: 0.8 }),
    element('path', { ...marked, class: 'route', stroke: ink, 'stroke-width': 1.6 }),
    text(x + 12, y + 4, bird.name, { 'font-weight': 600 }),
  ];
}
