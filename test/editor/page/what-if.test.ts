import { expect, test } from 'vitest';
import { screenshot, showEndedRun, showRun } from './helpers';

test('an edited value is scored with its rules, and a better one can start a run', async () => {
  const view = await showEndedRun(`
    import { choice, integer } from 'pbil-lab';
    export const variables = { depth: integer(1, 9), kind: choice(['narrow', 'wide']) };
    export const goal = 'maximize', start = { depth: 3, kind: 'narrow' }, options = { maxEvaluations: 1 };
    export const violation = ({ depth }) => ({ shallow: depth - 7 });
    export function fitness({ depth, kind }) {
      if (depth === 1) throw new Error('too thin');
      return kind === 'wide' ? 2 * depth : depth;
    }`);
  const depth = view.frame.getByRole('textbox', { name: 'depth' });
  const type = (text: string) => depth.fill(text).then(() => depth.press('Enter'));
  await view.part('what-if').press('Enter');
  await type('9');
  await view.shows('what-if-score', 'Infeasible: violation 2. Breaks 1 of 1 rule: shallow by 2.');
  expect(await view.part('what-if-start').count()).toBe(0);
  await type('1');
  await view.shows('what-if-score', 'too thin');
  await type('12');
  await view.frame.getByRole('alert').getByText('from 1 to 9').waitFor();
  await type('5');
  await view.frame.getByRole('combobox', { name: 'kind' }).press('ArrowDown');
  await view.shows('what-if-score', 'Fitness 10, better than the answer by 7.');
  await view.part('what-if-start').waitFor();
  await screenshot(view, 'what-if-values');
  await view.part('what-if-reset').press('Enter');
  await view.shows('what-if-score', 'Change a value');
  expect(await depth.inputValue()).toBe('3');
});

test('any of 1,000 bits is found and flipped by keyboard', async () => {
  const view = await showEndedRun(`
    export const bits = 1000, goal = 'maximize', start = '1'.repeat(1000), options = { maxEvaluations: 1 };
    export const fitness = (x) => x.reduce((sum, bit, i) => sum + bit * i, 0);`);
  await view.part('what-if').press('Enter');
  await view.part('what-if-bit').nth(3).press('Space');
  await view.shows('what-if-score', 'worse than the answer by 3.');
  await screenshot(view, 'what-if-bits');
  await view.part('what-if-search').fill('987');
  await view.part('what-if-search').press('Tab');
  await view.frame.keyboard.press('Space');
  await view.shows('what-if-score', 'worse than the answer by 990.');
});

test('an edit of a paused run is scored, and outlives a new answer', async () => {
  const view = await showRun(
    `export const bits = 20, goal = 'maximize', start = '0'.repeat(20), options = { algorithm: 'pbil', seed: 1 };
    export const fitness = (x) => x.reduce((sum, bit) => sum + bit, 0), target = 20;`,
    undefined,
    { paused: true },
  );
  await view.part('step').click();
  await view.part('what-if').click();
  const readBits = () => view.part('what-if-bit').allInnerTexts();
  const [answer, evaluations] = [await readBits(), await view.evaluations()];
  const ones = answer.filter((text) => text.endsWith('1')).length;
  await view.part('what-if-bit').filter({ hasText: ': 0' }).first().click();
  await view.shows('what-if-score', `Fitness ${ones + 1}, better than the answer by 1.`);
  expect(await view.evaluations()).toBe(evaluations);
  const edited = await readBits();

  await view.part('pause').click();
  await view.shows('what-if-score', `Fitness ${ones + 1}, worse than the answer by ${19 - ones}.`);
  expect(await readBits()).toEqual(edited);
  await view.shows('what-if-outdated', 'an earlier answer');
  await screenshot(view, 'what-if-live');
  await view.part('what-if-reset').click();
  await expect.poll(readBits).toEqual(answer.map((text) => text.replace(/0$/, '1')));
});
