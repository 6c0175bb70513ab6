import { expect, test } from 'vitest';
import { LAPTOP_VIEW } from '../harness/expectations';
import { screenshot, showEndedRun, showRun } from './helpers';

const ROSTER = `import { choice, integer, list, subset } from 'pbil-lab';
export const goal = 'maximize', options = { seed: 1 };
export const variables = { hours: integer(1, 40), shift: list(5, choice(['early', 'late', 'off'])), tools: subset(['saw', 'drill', 'file', 'axe'], 2) };
export const fitness = ({ hours, shift }) => 2 * shift.filter((each) => each === 'late').length - Math.abs(hours - 30);`;

const hasFocus = (part) => part.evaluate((element) => element === document.activeElement);

test('values are held and let go by keyboard, and the answer says what that cost', async () => {
  const view = await showRun(ROSTER, LAPTOP_VIEW, { speedLimit: 100 });
  await view.shows('best-fitness', /^10$/);
  await view.part('holds').press('Enter');
  await view.shows('hold-bar', 'Select a row');
  await view.part('selection').fill('hours');
  await view.part('hold-value').fill('99');
  await view.part('hold-value').press('Enter');
  await view.shows('hold-note', 'hours must be a whole number from 1 to 40');
  await view.part('hold-value').fill('27');
  await view.part('hold-value').press('Enter');
  await view.shows('holding-cost', 'Holding has cost 3 so far, against 10 before it.');
  await view.part('selection').fill('hours, shift[0]');
  const off = view.part('hold-at').last();
  await off.press('Space');
  await view.shows('standing', 'with hours = 27, shift[0] = off held');
  expect(await hasFocus(off)).toBe(true);
  await screenshot(view, 'holds');
  await view.part('let-go').first().press('Enter');
  await view.shows('best-fitness', /^8$/);
  await view.shows('standing', 'with shift[0] = off held');
  const letGo = await view.part('let-go').all();
  expect(await Promise.all(letGo.map((button) => button.isEnabled()))).toEqual([false, true]);
  expect(await hasFocus(letGo[0])).toBe(true);
  await view.part('selection').fill('tools');
  await view.part('hold-which').selectOption('tools.axe');
  await view.part('hold-at').last().press('Enter');
  await view.shows('standing', 'tools.axe = true held');
  await screenshot(view, 'held-item');
});

test('a row of the heat map is held from the keyboard, and the drift is still set against the theory', async () => {
  const source = `export const bits = 40, goal = 'maximize', fitness = () => 0;
    export const options = { algorithm: 'pbil', seed: 1, ties: 'first', maxEvaluations: 100000 };`;
  const view = await showRun(source, LAPTOP_VIEW, { speedLimit: 1000 });
  await view.part('drift').waitFor();
  await view.part('heatmap').press('ArrowDown');
  await view.part('heatmap').press('Enter');
  await view.shows('hold-bar', /bit \d+/);
  const one = view.part('hold-at').last();
  for (let tabs = 0; tabs < 8 && !(await hasFocus(one)); tabs++) await view.frame.keyboard.press('Tab');
  await view.frame.keyboard.press('Enter');
  await view.shows('standing', /with bit \d+ = 1 held/);
  await view.frame.getByText('a padlock: held').first().waitFor();
  await screenshot(view, 'held-bit');
  expect(await view.part('drift').count()).toBe(1);
  expect(await view.table('trajectories')).toContain('Neutral band');
});

test('a run that holds a choice of two objects draws its charts', async () => {
  const view = await showEndedRun(`import { choice, list } from 'pbil-lab';
    export const variables = { roofs: list(30, choice([{ name: 'flat' }, { name: 'steep' }])) };
    export const goal = 'maximize', fitness = ({ roofs }) => roofs.filter(({ name }) => name === 'steep').length;
    export const options = { algorithm: 'pbil', seed: 1, maxEvaluations: 500, hold: { 'roofs[0]': 'flat' } };`);
  await view.part('holds').click();
  await view.shows('hold-bar', 'roofs[0]');
  await view.part('hold-at').last().click();
  await view.shows('hold-bar', 'Search again with this hold');
});

test('the costs, the probe and What if set held bits apart', async () => {
  const view = await showEndedRun(`export const bits = 30, goal = 'maximize';
    export const options = { algorithm: 'pbil', seed: 1, maxEvaluations: 4000, hold: { 0: 0, 1: 1 } };
    export const fitness = (x) => x.reduce((a, b) => a + b);`);
  await view.part('matters').click();
  await view.shows('cost-heldBack', '(1) bit 0 by 1');
  await view.shows('cost-held', '(1) bit 1');
  expect(await view.part('cost-gains').count()).toBe(0);
  await view.part('probe-section').click();
  await view.shows('found-wrongSide', /^0 /);
  await view.part('what-if').click();
  await view.part('what-if-bit').first().click();
  await view.shows('what-if-score', 'better than the answer by 1. It changes what is held');
  expect(await view.part('what-if-start').count()).toBe(0);
  await screenshot(view, 'held-costs');
});

test('an algorithm of the user’s own is offered no hold', async () => {
  const source = `export const bits = 30, goal = 'maximize', options = { algorithm: 'mine' }, fitness = (x) => x[0];
    export const algorithms = { mine: ({ bits }) => ({ ask: () => [Array(bits).fill(1)], tell() {} }) };`;
  const view = await showRun(source, LAPTOP_VIEW, { speedLimit: 20 });
  await view.part('what-if').waitFor();
  await view.part('selection').fill('3');
  for (const name of ['holds', 'hold-bar', 'steer']) expect(await view.part(name).count()).toBe(0);
});
