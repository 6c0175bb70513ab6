import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { FILE, OUT, scenario, VICTIM } from './scenario.js';

const RECIPE = resolve('examples/cluster/parallel.sh');

test('GNU parallel gives the unsplit result after a shard is killed and rerun', async () => {
  const sweep = scenario();
  const first = sweep.run(RECIPE, FILE, OUT, '--jobs', '4');
  await sweep.victimHangs();
  process.kill(Number(readFileSync(sweep.path(`shard-${VICTIM}.pid`), 'utf8')), 'SIGKILL');
  expect(await first).toMatchObject({ status: 1, output: expect.stringContaining('did not finish') });
  await sweep.expectOnlyVictimMissing();

  sweep.release();
  expect(await sweep.run(RECIPE, FILE, OUT)).toMatchObject({ status: 0 });
  await sweep.expectUnsplitResult();
});
