import { link } from 'wesl/core';

const files = import.meta.glob<string>('../../../shaders/**/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const weslSrc = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.replace('../../../shaders/', ''), text]),
);

export interface Shader {
  /** Its path under `shaders/`. */
  file: string;
  /** The values of its `@if` conditions. */
  conditions?: Record<string, boolean>;
  /** What it imports from `constants`. */
  constants?: Record<string, number>;
}

export interface Compiled {
  pipeline: GPUComputePipeline;
  /** Of bind group 0. */
  layout: GPUBindGroupLayout;
  code: string;
}

/** Links and compiles each variant of a shader once. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #compiled = new Map<string, Promise<Compiled>>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  get(shader: Shader): Promise<Compiled> {
    const key = JSON.stringify(shader);
    const compiled = this.#compiled.get(key) ?? this.#compile(shader);
    this.#compiled.set(key, compiled);
    return compiled;
  }

  async #compile({ file, conditions, constants }: Shader): Promise<Compiled> {
    const { dest: code } = await link({ weslSrc, rootModuleName: file, conditions, constants });
    const module = this.#device.createShaderModule({ label: file, code });
    const pipeline = await this.#device.createComputePipelineAsync({
      label: file,
      layout: 'auto',
      compute: { module },
    });
    return { pipeline, layout: pipeline.getBindGroupLayout(0), code };
  }
}
