import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: [
      'test/release/**/*.test.ts',
      'test/stored/fuzz.test.ts',
      'test/node/history-csv.test.ts',
      'test/benchmarks/files.test.ts',
      'test/node/log.test.ts',
    ],
    // Of those outside this folder, `npm test` tries only a part of the inputs.
    env: { FUZZ: '1' },
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 600_000,
  },
});
