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

test('of several objectives the probe takes the one that is picked, at the member that is the answer', async () => {
  const view = await showEndedRun(`
    export const bits = 3, labels = ['a', 'b', 'c'], options = { seed: 1, maxEvaluations: 200 };
    export const goal = { gain: 'maximize', cost: 'minimize' };
    export const fitness = (x) => ({ gain: 5 * x[0] + 4 * x[1], cost: 2 * x[0] + 3 * x[1] + x[2] });`);
  await view.part('matters').press('Enter');
  await view.shows('matters-question', 'For gain or cost?');
  await view.part('matters-0').press('Enter');
  await view.shows('matters-objective', 'For gain alone');
  await view.shows('cost-loses', '(1) a by 5');
  await view.shows('cost-gains', '(1) b by 4');
  await view.shows('named-none', '(1) c');
  await screenshot(view, 'costs-of-an-objective');
  await view.part('matters-1').press('Enter');
  await view.shows('cost-loses', '(2) b by 3, c by 1');

  await view.part('front').press('Home');
  await view.part('front').press('Enter');
  await view.part('matters-answer').waitFor({ state: 'detached' });
  await view.part('matters-0').press('Enter');
  await view.shows('matters-answer', /(Worse|Better) if changed \(2\) a by 5, b by 4/);

  await view.part('probe-section').click();
  await view.part('probe-objective').press('End');
  await view.part('probe').click();
  await view.shows('probe-account', 'Probed cost in');
  await view.shows('found-zero', /^3 /);
});

test('the items of a subset stand together, under its name', async () => {
  const view = await showEndedRun(`
    import { integer, subset } from 'pbil-lab';
    export const variables = { hours: integer(0, 1), tools: subset(['axe', 'saw'], { min: 0, max: 2 }) }, goal = 'maximize';
    export const fitness = ({ hours, tools }) => 2 * hours + 3 * tools.includes('axe') + tools.includes('saw');`);
  await view.part('matters').press('Enter');
  await view.shows('cost-loses', '(3) tools: axe by 3, saw by 1; hours by 2');
});
