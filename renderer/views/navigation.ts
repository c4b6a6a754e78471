import { panned, zoomed, type turned, type Viewpoint } from '#engine/figures/viewpoint.ts';

const RADIANS_A_PIXEL = 0.008;
const ZOOM_A_PIXEL = 0.0015;
/** The lengths that a pixel may span, where the part's diagonal is 1. Any closer is beyond f32. */
const PIXEL = { least: 2e-7, most: 0.05 };

export interface Navigable {
  move(change: (viewpoint: Viewpoint) => Viewpoint): void;
  /** The point that a drag turns about, or nothing where the part is not to be turned. */
  pivot(): number[] | undefined;
  turn: typeof turned;
}

/** Dragging turns or pans, and the wheel zooms towards the pointer. */
export function navigate(canvas: HTMLCanvasElement, view: Navigable): void {
  let drag: { x: number; y: number; pivot?: number[] } | undefined;
  canvas.addEventListener('pointerdown', ({ x, y, button, ctrlKey, pointerId }) => {
    canvas.setPointerCapture(pointerId);
    drag = { x, y, pivot: button === 0 && !ctrlKey ? view.pivot() : undefined };
  });
  canvas.addEventListener('lostpointercapture', () => (drag = undefined));
  canvas.addEventListener('pointermove', ({ x, y }) => {
    if (!drag) return;
    const [dx, dy, pivot] = [x - drag.x, y - drag.y, drag.pivot];
    drag = { x, y, pivot };
    view.move((viewpoint) =>
      pivot
        ? view.turn(viewpoint, pivot, RADIANS_A_PIXEL * dx, RADIANS_A_PIXEL * dy)
        : panned(viewpoint, dx, dy),
    );
  });
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      view.move((viewpoint) => {
        const wanted = viewpoint.pixel * Math.exp(ZOOM_A_PIXEL * event.deltaY);
        const pixel = Math.max(
          PIXEL.least,
          Math.min(wanted, Math.max(PIXEL.most, viewpoint.pixel)),
        );
        return zoomed(viewpoint, viewpoint.pixel / pixel, event.offsetX, event.offsetY);
      });
    },
    { passive: false },
  );
}
