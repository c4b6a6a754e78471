import type { ColourScale } from '../../figures/colour-scales.ts';
import { image } from '../../figures/image.ts';
import {
  LEGEND,
  legend,
  lengthBar,
  northArrow,
  SCALE_BAR_WIDTH,
  scaleBar,
} from '../../figures/map-furniture.ts';
import { paintFlat } from '../../figures/relief.ts';
import { at, element, page, text } from '../../figures/svg.ts';
import { nearMeridian } from '../../geography/sphere.ts';
import { metresPerDegree } from '../../raster/grid.ts';
import { sampledSize } from '../../raster/patch.ts';
import { formatNumber } from '../../wording.ts';
import type { Plan } from './plan.ts';
import { residualScale, valueScale } from './scales.ts';
import { chosenFrom, coordinatesOf, sampleOf, type Sites } from './sites.ts';
import type { Picture } from './target.ts';
import type { Verdict } from './validation.ts';

const SIDE = 520;
const MARGIN = 24;
const TOP = 72;
const RIM = { stroke: '#1c2128', 'stroke-opacity': 0.35, 'stroke-width': 0.6 };
const MOST_DOTS = 3000;
/** With more, the points would hide the surface. */
const MOST_MARKS = 600;

/** The first field's values in plan, beside its residuals. */
export function interpolationFigure(
  name: string,
  plan: Plan,
  { field, fit, check }: Verdict,
  picture: Picture,
): string {
  const { reference, mapping, target } = plan;
  const [[west, east], [south, north]] = target.bounds;
  const [perX, perY] = mapping.inDegrees
    ? metresPerDegree((south + north) / 2)
    : reference.metresPerUnit;
  const perPixel = Math.max(perX * (east - west), perY * (north - south)) / SIDE || 1;
  const [width, height] = [(perX * (east - west)) / perPixel, (perY * (north - south)) / perPixel];
  const panelWidth = Math.ceil(Math.max(width, LEGEND.width + SCALE_BAR_WIDTH + 80));
  const bar = reference.crs ? scaleBar(reference, perPixel) : lengthBar(perPixel, formatNumber);

  const dots = (sites: Sites, fillOf: (site: number) => string | undefined, size = 1) => {
    const chosen = sampleOf(sites.count, MOST_DOTS);
    const [xs, ys] = coordinatesOf(chosenFrom(sites, chosen));
    const r = size * Math.max(2.5, Math.min(5, 120 / Math.sqrt(chosen.length)));
    return Array.from(chosen, (site, i) => {
      const x = mapping.inDegrees ? nearMeridian(xs[i], (west + east) / 2) : xs[i];
      const [cx, cy, fill] = [
        (perX * (x - west)) / perPixel,
        (perY * (north - ys[i])) / perPixel,
        fillOf(site),
      ];
      const isInside = cx > -1 && cy > -1 && cx < width + 1 && cy < height + 1;
      return fill && isInside ? element('circle', { cx, cy, r, fill, ...(r > 3 && RIM) }) : '';
    }).join('');
  };
  const coloured = (sites: Sites, values: Float64Array, { colour, position }: ColourScale) =>
    dots(sites, (site) =>
      Number.isNaN(values[site])
        ? undefined
        : colour(Math.max(0, Math.min(1, position(values[site])))),
    );
  const panel = (place: number, title: string, scale: ColourScale, ...content: string[]) =>
    at(
      MARGIN + place * (panelWidth + MARGIN),
      TOP,
      text(0, -12, title),
      element('rect', { width, height, fill: '#e4e7eb' }),
      ...content,
      at(4, height + 14, legend(scale)),
      at(panelWidth - SCALE_BAR_WIDTH - 36, height + 22, bar),
      at(panelWidth - 10, height + 38, northArrow(0)),
    );

  const all = 'grid' in picture ? picture.patch.values : picture.values;
  const scale = valueScale(
    field.name,
    Array.from(sampleOf(all.length, 20_000), (i) => all[i]),
  );
  const panels: string[] = [];
  if ('grid' in picture) {
    const hasMarks = check && check.sites.count <= MOST_MARKS && picture.z === undefined;
    panels.push(
      panel(
        0,
        picture.z === undefined ? 'Surface' : `Slice at z = ${formatNumber(picture.z)}`,
        scale,
        image(paintFlat({ values: all, scale }), sampledSize(picture.patch), { width, height }),
        hasMarks ? dots(check.sites, () => '#1c2128', 0.35) : '',
      ),
    );
  } else
    panels.push(
      panel(0, 'Values at the queries', scale, coloured(picture.sites, picture.values, scale)),
    );
  if (check) {
    const residuals = check.observed.map((value, i) => value - check.predicted[i]);
    const own = residualScale(residuals);
    const title = `Leave-one-out residuals: RMSE ${formatNumber(check.rmse)}`;
    panels.push(panel(1, title, own, coloured(check.sites, residuals, own)));
  }
  return page(
    `${name}: ${field.name}, ${fit.method}, degree ${fit.degree}, ${fit.neighbours} neighbours`,
    MARGIN + panels.length * (panelWidth + MARGIN),
    Math.ceil(TOP + height + LEGEND.height + MARGIN + 8),
    ...panels,
  );
}
