import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'vite';

const kernelTests = globSync('tests/**/*.gpu.test.ts').map((path) => [basename(path, '.ts'), path]);

// The benchmark and the kernels' tests, bundled to need only Node and Dawn: GPU hosts are often offline.
export default defineConfig({
  logLevel: 'warn',
  resolve: { alias: { vitest: 'node:test' } },
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    ssr: true,
    outDir: 'out/bench',
    rolldownOptions: {
      input: { bench: 'tests/bench/bench.ts', ...Object.fromEntries(kernelTests) },
    },
  },
});
