import type { Physics } from '../../../mesh/analysis.ts';
import type { Element } from '../../../mesh/elements.ts';
import type { DeviceArray, Workspace } from '../../../workspace.ts';

/** What the kernels need of one type of element. */
export interface Tables {
  functions: DeviceArray;
  weights: DeviceArray;
  /** These two are by node and then point. */
  loadShares: DeviceArray;
  extrapolation: DeviceArray;
  /** By mode and then node, where it keeps only its mean strain. */
  hourglass?: DeviceArray;
}

export async function tablesIn(
  space: Workspace,
  element: Element,
  physics: Physics,
): Promise<Tables> {
  const { nodes, points, functions, shape } = element;
  const table = async (values: ArrayLike<number>) => {
    const array = space.array('element table', 'wide', values.length);
    await space.write(array, values);
    return array;
  };
  const byNode = (value: (node: number, point: number) => number) =>
    table(
      Array.from({ length: nodes * points }, (_, at) =>
        value(Math.floor(at / points), at % points),
      ),
    );
  const common = { functions: await table(functions), weights: await table(element.weights) };
  // Heat does not lock, so it has no use for reduced linear elements.
  if (!element.hourglass || physics === 'heat') {
    const loadShares = await byNode((node, point) => functions[4 * (point * nodes + node)]);
    return { ...common, loadShares, extrapolation: await table(element.extrapolation) };
  }
  const modes = shape.basis.filter(([x, y, z]) => x + y + z > 1);
  return {
    ...common,
    loadShares: await byNode((_, point) => (point === 0 ? 1 / nodes : 0)),
    extrapolation: await byNode((_, point) => Number(point === 0)),
    hourglass: await table(
      modes.flatMap(([a, b, c]) => shape.nodes.map(([x, y, z]) => x ** a * y ** b * z ** c)),
    ),
  };
}
