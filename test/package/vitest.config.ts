import { defineConfig } from 'vitest/config';

// These files do not end in .test.ts, which keeps them out of `npm test`.
export default defineConfig({ test: { include: ['test/package/*.package.ts'], testTimeout: 300_000 } });
