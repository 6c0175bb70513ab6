import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: [
      'test/stress/*.stress.ts',
      'test/stored/fuzz.test.ts',
      'test/node/history-csv.test.ts',
      'test/benchmarks/files.test.ts',
    ],
    env: { FUZZ: process.env.FUZZ ?? '25' },
    fileParallelism: false,
    maxConcurrency: 4,
    testTimeout: 300_000,
    reporters: ['verbose'],
  },
});
