import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/scratch.ts',
    setupFiles: 'tests/support/seed.ts',
    clearMocks: false,
    // Generous, since nothing here measures speed and a software GPU is slow.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 200 } },
  },
});
