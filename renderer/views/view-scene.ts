import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Scene } from '@babylonjs/core/scene.js';

/** A 3D view. It draws only when something has changed. */
export abstract class ViewScene {
  protected readonly canvas: HTMLCanvasElement;
  protected readonly scene: Scene;
  protected stale = true;
  readonly #engine: AbstractEngine;
  readonly #resizes = new ResizeObserver(() => this.#resize(devicePixelRatio));
  readonly #loop = () => this.#frame();

  protected constructor(canvas: HTMLCanvasElement, engine: AbstractEngine) {
    this.canvas = canvas;
    this.#engine = engine;
    this.scene = Object.assign(new Scene(engine), {
      skipPointerMovePicking: true,
      skipPointerDownPicking: true,
      skipPointerUpPicking: true,
    });
    this.#resizes.observe(canvas);
    engine.runRenderLoop(this.#loop);
  }

  /** Before each frame, whether or not it is drawn. */
  protected abstract update(): void;
  protected abstract resized(): void;
  /** After each frame that is drawn whole. */
  protected abstract drawn(): void;

  setBackdrop(colour: string): void {
    this.scene.clearColor = Color4.FromHexString(colour);
    this.redraw();
  }

  /** Draws the view, `scale` pixels to a CSS pixel. */
  drawInto(context: OffscreenCanvasRenderingContext2D, scale: number): void {
    this.#resize(scale);
    this.#engine.beginFrame();
    this.scene.render(false);
    this.#engine.endFrame();
    context.drawImage(this.canvas, 0, 0, context.canvas.width, context.canvas.height);
    this.#resize(devicePixelRatio);
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.#engine.dispose();
  }

  /** A view with nothing to `update` can stop asking for frames, until it is redrawn. */
  protected rest(): void {
    this.#engine.stopRenderLoop(this.#loop);
  }

  protected redraw(): void {
    this.stale = true;
    if (!this.scene.isDisposed) this.#engine.runRenderLoop(this.#loop);
  }

  #resize(scale: number): void {
    if (this.canvas.clientWidth * this.canvas.clientHeight === 0) return;
    this.#engine.setHardwareScalingLevel(1 / scale);
    this.resized();
  }

  #frame(): void {
    this.update();
    if (!this.stale) return;
    // Shaders compile in the background, and a mesh is left out until its own is ready.
    this.stale = !this.scene.isReady();
    this.scene.render(false);
    if (!this.stale) this.drawn();
  }
}
