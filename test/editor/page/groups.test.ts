import { expect, test } from 'vitest';
import { showEndedRun } from './helpers';

const TRAPS = `export const bits = 20, goal = 'maximize', options = { seed: 1, maxEvaluations: 4000 };
export function fitness(x) {
  const ones = [0, 0, 0, 0];
  x.forEach((bit, i) => (ones[i % 4] += bit));
  return ones.reduce((sum, count) => sum + (count === 5 ? 5 : 4 - count), 0);
}`;

test('groups are listed with their members, a click selects one, and the links follow the scrubber', async () => {
  const view = await showEndedRun(TRAPS);
  await view.shows('groups', 'Group 2 5 bits: 1, 5, 9, 13, 17');
  await view.part('group').nth(1).press('Enter');
  await expect.poll(() => view.part('selection').inputValue()).toBe('1, 5, 9, 13, 17');
  expect(await view.part('group').nth(1).getAttribute('aria-pressed')).toBe('true');

  await view.part('scrubber').press('Home');
  await view.shows('no-interactions', 'no link yet');
  await view.part('scrubber').press('End');
  await view.part('interactions').waitFor();
});
