import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Loading the server's libraries once per worker, not once per file, halves the run.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A zone that no test uses, so that anything leaning on the server's own zone fails.
    env: { TZ: 'Pacific/Chatham' },
  },
});
