import { tabulate, type Element } from '../../mesh/elements.ts';
import type { FaceOrder } from '../../mesh/face-points.ts';
import { SHAPES } from '../../mesh/mesh.ts';
import { faceShape, type Shape } from '../../mesh/shapes.ts';

// Elements as integration cells. The rules are exact for a quadratic times a gradient inside, and for
// a quadratic times a linear function on a face, which is what the correction of gradients needs.

const orderIn = ({ cell, corners, nodes }: Shape) =>
  nodes.length > corners && ['line', 'quadrilateral', 'brick'].includes(cell) ? 3 : 2;

const made: Element[] = [];

/** By its place in `ELEMENT_TYPES`. Reduced integration plays no part. */
export function cellOf(type: number): Element {
  return (made[type] ??= tabulate(SHAPES[type], { order: orderIn(SHAPES[type]) }));
}

export const faceOrder: FaceOrder = (type, face) => {
  const shape = faceShape(SHAPES[type], face);
  return shape.cell === 'triangle' ? 3 : orderIn(shape);
};
