import { expect, test } from 'vitest';
import { expectKeptRun } from '../support/kept-run.js';
import { failingFile } from '../support/problems.js';

test('runaway memory in one array, which takes V8 down, keeps the log and the best so far', async () => {
  const source = failingFile('for (const all = []; ; ) all.push(0.5);');
  const failure = await expectKeptRun(source, { PBIL_MEMORY_LIMIT_MB: '4000' });
  expect(failure.message).toMatch(/out of memory|Invalid array length/);
});
