import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/stress/*.stress.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
    reporters: ['verbose'],
  },
});
