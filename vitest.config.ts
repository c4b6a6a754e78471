import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const lavapipe = process.env.FIELDBENCH_LAVAPIPE;
/** Mesa's compiler simplifies rounding errors away, as NVIDIA's does and SwiftShader's does not. */
const ON_BOTH = [
  'tests/engine/linalg/{wide,iterations,blocks}*.test.ts',
  'tests/engine/scatter/neighbours.gpu.test.ts',
];
/** It runs these several times as fast. */
const ON_LAVAPIPE = [
  'tests/engine/studies/fem/{references.gpu,patch.gpu,devices.gpu,ccx}.test.ts',
  'tests/engine/studies/meshfree/devices.gpu.test.ts',
  'tests/engine/studies/linear-system/samples.gpu.test.ts',
];
const everything = { name: 'all', include: ['tests/**/*.test.ts'] };
const projects = lavapipe
  ? [
      { ...everything, exclude: ON_LAVAPIPE },
      {
        name: 'lavapipe',
        include: [...ON_BOTH, ...ON_LAVAPIPE],
        env: { VK_ICD_FILENAMES: lavapipe },
      },
    ]
  : [everything];

export default defineConfig({
  test: {
    projects: projects.map((test) => ({ extends: true, test })),
    maxWorkers: Math.max(2, availableParallelism() - 1),
    globalSetup: 'tests/support/scratch.ts',
    setupFiles: 'tests/support/seed.ts',
    clearMocks: false,
    // Generous, since nothing here measures speed and a software GPU is slow.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 200 } },
  },
});
