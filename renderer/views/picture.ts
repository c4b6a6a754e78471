/** Wide enough for a two-column figure at 300 dots an inch. */
const PICTURE_WIDTH = 2200;

/** A PNG of an SVG, over whatever `drawUnder` draws at `scale` pixels to one of the SVG's. */
export async function pictureOf(
  svg: string,
  drawUnder?: (context: OffscreenCanvasRenderingContext2D, scale: number) => void,
): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.max(1, PICTURE_WIDTH / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.round(scale * image.width),
    Math.round(scale * image.height),
  );
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The picture could not be drawn.');
  drawUnder?.(context, scale);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

const PAINTING =
  /^(fill|stroke|font-(size|weight)$|(opacity|paint-order|text-anchor|dominant-baseline|shape-rendering|filter)$)/;

/** The markup of an SVG of the page, with the styles that the page gives it. */
export function standalone(svg: Element): string {
  const copy = svg.cloneNode(true) as Element;
  const copies = copy.querySelectorAll<SVGElement>('*');
  for (const [index, original] of svg.querySelectorAll('*').entries()) {
    const style = getComputedStyle(original);
    for (const name of [...style].filter((each) => PAINTING.test(each)))
      copies[index].style.setProperty(name, style.getPropertyValue(name));
  }
  return new XMLSerializer().serializeToString(copy);
}
