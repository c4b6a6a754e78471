import { range, ticks } from 'd3-array';
import { patternOf, sparsityFigure } from '../../figures/sparsity.ts';
import { at, element, page, text } from '../../figures/svg.ts';
import type { Matrix } from '../../linalg/matrix.ts';
import { formatNumber } from '../../wording.ts';
import type { Curve } from '../study.ts';
import { colourOf, decadesOf, needsLogAxis } from './curves.ts';

const SIDE = 440;
const CHART = { left: 600, width: 520 };

/** The sparsity of the matrix, beside each method's residual by iteration. */
export function solveFigure(
  title: string,
  matrix: Matrix,
  curves: Curve[],
  tolerance: number,
): string {
  return page(
    title,
    CHART.left + CHART.width + 40,
    SIDE + 160,
    at(76, 76, sparsityFigure(matrix, patternOf(matrix), SIDE)),
    at(CHART.left, 76, convergenceChart(curves, tolerance)),
  );
}

function convergenceChart(curves: Curve[], tolerance: number): string {
  const { width } = CHART;
  const most = Math.max(1, ...curves.flatMap(({ iterations }) => iterations.slice(-1)));
  const logarithmic = needsLogAxis(curves, 'iterations');
  const x = (count: number) =>
    width * (logarithmic ? Math.log1p(count) / Math.log1p(most) : count / most);
  const marks = logarithmic
    ? range(Math.floor(Math.log10(most)) + 1).map((power) => 10 ** power)
    : ticks(0, most, 5).filter(Number.isInteger);
  const [low, high] = decadesOf(curves, tolerance);
  const y = (power: number) => SIDE * Math.max(0, Math.min(1, (high - power) / (high - low)));
  const line = (d: string, more: object) => element('path', { d, fill: 'none', ...more });
  const middle = { 'text-anchor': 'middle' };

  return [
    text(0, -10, 'Relative residual; dashed: the tolerance'),
    ...ticks(low, high, 8)
      .filter(Number.isInteger)
      .map(
        (power) =>
          line(`M0 ${y(power)}h${width}`, { stroke: '#e1e5ea' }) +
          text(-6, y(power) + 4, power === 0 ? '1' : `1e${power}`, { 'text-anchor': 'end' }),
      ),
    ...marks.map((count) => text(x(count), SIDE + 16, formatNumber(count), middle)),
    text(width / 2, SIDE + 34, 'Iterations', middle),
    line(`M0 0v${SIDE}h${width}`, { stroke: 'currentColor' }),
    line(`M0 ${y(Math.log10(tolerance))}h${width}`, {
      stroke: 'currentColor',
      'stroke-dasharray': '4 4',
    }),
    ...curves.map((curve, index) => {
      const points = curve.iterations.map(
        (count, i) => `${x(count).toFixed(1)} ${y(Math.log10(curve.residuals[i])).toFixed(1)}`,
      );
      const stroke = { stroke: colourOf(curve), 'stroke-width': 2, 'stroke-linejoin': 'round' };
      const key = at(104 * index, SIDE + 58, line('M0 -4h18', stroke), text(24, 0, curve.name));
      return line(`M${points.join('L')}`, stroke) + key;
    }),
  ].join('');
}
