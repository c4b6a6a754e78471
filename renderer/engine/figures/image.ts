import { encode } from 'fast-png';
import { element } from './svg.ts';

/** RGBA pixels as an SVG image, stretched with no smoothing. */
export function image(
  data: Uint8ClampedArray,
  { rows, columns }: { rows: number; columns: number },
  attributes: { width: number; height: number; transform?: string },
): string {
  const png = encode({ width: columns, height: rows, data }, { zlib: { level: 0 } });
  return element('image', {
    ...attributes,
    href: `data:image/png;base64,${png.toBase64()}`,
    preserveAspectRatio: 'none',
    'image-rendering': 'optimizeSpeed',
  });
}
