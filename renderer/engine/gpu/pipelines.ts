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
}

/** Links and compiles each variant of a shader once. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #compiled = new Map<string, GPUComputePipeline>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  async get(shader: Shader): Promise<GPUComputePipeline> {
    const key = JSON.stringify(shader);
    const pipeline = this.#compiled.get(key) ?? (await this.#compile(shader));
    this.#compiled.set(key, pipeline);
    return pipeline;
  }

  async #compile({ file, conditions }: Shader): Promise<GPUComputePipeline> {
    const linked = await link({ weslSrc, rootModuleName: file, conditions });
    const module = this.#device.createShaderModule({ label: file, code: linked.dest });
    return this.#device.createComputePipelineAsync({
      label: file,
      layout: 'auto',
      compute: { module },
    });
  }
}
