import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';

/** WebGPU where there is any, and WebGL so that results still show where there is none. */
export async function createEngine(
  canvas: HTMLCanvasElement,
  { antialias = true } = {},
): Promise<AbstractEngine> {
  Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
  if ('gpu' in navigator && (await navigator.gpu.requestAdapter())) {
    const { WebGPUEngine } = await import('@babylonjs/core/Engines/webgpuEngine.js');
    const engine = new WebGPUEngine(canvas, { antialias });
    await engine.initAsync();
    return engine;
  }
  const { Engine } = await import('@babylonjs/core/Engines/engine.js');
  if (!Engine.isSupported())
    throw new Error('The 3D view needs WebGPU or WebGL, and this browser has neither.');
  return new Engine(canvas, antialias);
}
