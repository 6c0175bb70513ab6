import { expect, test } from 'vitest';
import { screenshot, showEndedRun } from './helpers';

test('the costs of changing the answer come largest first, unfold, and outlast another probe', async () => {
  const view = await showEndedRun(`
    export const bits = 44, goal = 'maximize', start = '1'.repeat(43) + '0', options = { seed: 1, maxEvaluations: 200 };
    export const fitness = (x) => x.reduce((sum, bit, i) => sum + (i < 41 ? bit * (i + 1) : 0), 0);`);
  await view.part('matters').press('Enter');
  await view.shows('cost-loses', /\(41\) bit 40 by 41, bit 39 by 40.*…$/);
  await view.shows('cost-spare', '(2) bit 41, bit 42');
  await view.shows('cost-free', '(1) bit 43');
  await screenshot(view, 'costs');
  await view.part('matters-all').press('Enter');
  await view.shows('cost-loses', /bit 0 by 1$/);

  await view.part('probe-section').click();
  await view.part('scrubber').press('Home');
  await view.shows('moment', /^0 /);
  await view.part('probe').click();
  await view.shows('probe-account', 'after 0 evaluations');
  expect(await view.part('cost-loses').count()).toBe(1);
});
