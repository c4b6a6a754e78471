import { at, svgDocument } from '#engine/figures/svg.ts';
import { pictureOf } from '../picture.ts';
import { keyStrip, type Key } from './keys.ts';
import type { Lens } from './lens.ts';
import type { MapScene } from './map-scene.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';

/** All the layers of one map, from the lowest up. */
export interface MapPicture {
  lens: Lens;
  sheets: ((pen: Pen) => void)[];
  scene?: MapScene;
  svg: string;
}

const GAP = 3;

/** A PNG of maps of one size side by side, over their legend. */
export function pictureOfMaps(maps: MapPicture[], keys: Key[], palette: Palette): Promise<Blob> {
  const { width, height } = maps[0].lens;
  const whole = maps.length * (width + GAP) - GAP;
  const strip = keyStrip(keys, whole, palette);
  const overlays = maps.map(({ svg }, index) => at(index * (width + GAP), 0, svg));
  const svg = svgDocument(
    whole,
    height + strip.height,
    palette.ink,
    ...overlays,
    at(0, height, strip.svg),
  );
  return pictureOf(svg, (context, scale) => {
    context.fillStyle = palette.panel;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    for (const [index, { sheets, scene }] of maps.entries()) {
      const canvas = new OffscreenCanvas(Math.round(scale * width), Math.round(scale * height));
      const pen = canvas.getContext('2d');
      if (!pen) throw new Error('The picture could not be drawn.');
      pen.scale(scale, scale);
      for (const paint of sheets) paint(pen);
      pen.resetTransform();
      scene?.drawInto(pen, scale);
      context.drawImage(canvas, Math.round(scale * index * (width + GAP)), 0);
    }
  });
}
