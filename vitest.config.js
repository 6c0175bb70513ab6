import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/release/**'],
    setupFiles: ['test/support/setup.ts'],
    // No test uses the network, and extra certificates add a quarter to the cost of each `pbil run`.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Many tests wait for a process, and no test changes a module.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    testTimeout: 60_000,
  },
});
