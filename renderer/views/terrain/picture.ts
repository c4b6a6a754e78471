import type { TerrainScene } from './terrain-scene.ts';

/** Wide enough for a two-column figure at 300 dots an inch. */
const PICTURE_WIDTH = 2200;

/** A PNG of the view with its overlay. */
export async function pictureOf(scene: TerrainScene, overlay: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(overlay)}`;
  await image.decode();
  const scale = Math.max(1, PICTURE_WIDTH / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.round(scale * image.width),
    Math.round(scale * image.height),
  );
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The picture could not be drawn.');
  scene.drawInto(context, scale);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
