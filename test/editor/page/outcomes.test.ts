import { expect, test } from 'vitest';
import { named, oneMax } from '../harness/fitness-files.mjs';
import { screenshot, showEndedRun, showRun } from './helpers';

const MARKUP = '<img src=x id=injected>';

test('a failure gives its input by the names of the variables', async () => {
  const view = await showRun(named("if (depth === 7 && kind === 'wide') return NaN;"));
  await view.shows('failure-values', /depth.*7.*kind.*wide/);
  expect(await view.part('failure-input').isVisible()).toBe(false);
});

test('a run that finds noise is shown as a noisy one', async () => {
  const view = await showRun(named('depth += Math.random();'));
  await view.shows('status', 'Used its evaluations');
  await view.shows('settings', 'noisy');
  expect(await view.text('best-fitness')).toMatch(/^8\.\d+ ± 0\.\d+$/);
  await view.frame.getByText('Fitness of the answer').waitFor();
  await view.frame.getByText(/^The \d+ best solutions/).click();
  await view.shows('top', /may be luck.*Calls.*±/s);
  await view.part('top').screenshot({ path: 'test-output/results-noisy-top.png' });
});

test('given scores are marked wherever they are shown', async () => {
  const view = await showRun(`
    import { integer, real } from 'pbil-lab';
    export const variables = { heat: real(0, 10), minutes: integer(1, 40) };
    export const goal = 'maximize';
    export const options = { maxEvaluations: 12, seed: 1 };
    export const fitness = ({ heat, minutes }) => 900 - (heat - 7) ** 2 - (minutes - 24) ** 2;
    const rows = Array.from({ length: 30 }, (_, i) => ({ heat: (3 * i) % 10, minutes: 1 + ((7 * i) % 40) }));
    export const history = [...rows, { heat: 7, minutes: 24 }].map((row) => ({ ...row, fitness: fitness(row) }));`);
  await view.shows('status', 'Used its evaluations');
  await view.shows('settings', '31 given scores');
  await view.frame.getByText('its score was given').waitFor();
  await screenshot(view, 'history');
  for (const name of ['top', 'evaluations']) await view.part(`${name}-section`).click();
  await view.shows('top', /900\s*given/);
  await view.shows('evaluations-data', /given/);
  await view.part('scatter').last().scrollIntoViewIfNeeded();
  await screenshot(view, 'history-plots');
});

test('an infeasible best is no solution', async () => {
  const view = await showRun(oneMax({ extra: 'export const violation = () => 3;' }));
  await view.shows('no-solution', /No feasible solution was found/);
  expect(await view.part('copy').isVisible()).toBe(false);
});

test('markup in labels and errors stays text', async () => {
  const view = await showRun(
    oneMax({
      bits: 2,
      body: `if (++calls > 50) throw new Error('${MARKUP}');`,
      extra: `let calls = 0;\nexport const labels = ['${MARKUP}', 'b'];`,
    }),
  );
  await view.shows('failure', MARKUP);
  await view.part('bars').hover();
  expect(await view.frame.locator('#injected').count()).toBe(0);
});

test('without save there is no Resume, and without probabilities the charts speak of shares', async () => {
  const view = await showRun(`export const bits = 8, goal = 'maximize', fitness = (x) => x[0];
export const options = { algorithm: 'mine', maxEvaluations: 50 };
export const algorithms = { mine: ({ random }) => ({ ask: () => [Array.from({ length: bits }, () => Math.round(random()))], tell() {} }) };`);
  await view.part('run-again').waitFor();
  expect(await view.part('resume').count()).toBe(0);
  await view.part('bars-table').click();
  await view.shows('bars-data', /Share of ones/);
});

test('the default’s charts are captioned as shares, and so is a probe of them', async () => {
  const view =
    await showEndedRun(`export const bits = 40, goal = 'maximize', options = { seed: 1, maxEvaluations: 20000 };
export const fitness = (x) => x.slice(0, 10).reduce((sum, bit, i) => sum + Number(bit === i % 2), 0);`);
  await view.shows('standing', /reached by \d+ of \d+ independent restarts|found once/);
  await view.frame
    .locator('.figure.bars')
    .getByText(/shares among the \d+ best solutions/)
    .waitFor();
  await screenshot(view, 'results-shares');
  await view.part('probe-section').click();
  await view.part('probe').click();
  await view.shows('probe-account', /^Probed the shares among the \d+ best/);
  expect(await view.part('found-drifted').count()).toBe(0);
});
