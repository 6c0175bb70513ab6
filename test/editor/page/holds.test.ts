import { expect, test } from 'vitest';
import { LAPTOP_VIEW } from '../harness/expectations';
import { screenshot, showRun } from './helpers';

const ROSTER = `import { choice, integer, list, subset } from 'pbil-lab';
export const goal = 'maximize', options = { seed: 1 };
export const variables = { hours: integer(1, 40), shift: list(5, choice(['early', 'late', 'off'])), tools: subset(['saw', 'drill', 'file'], 2) };
export const fitness = ({ hours, shift }) => 2 * shift.filter((each) => each === 'late').length - Math.abs(hours - 30);`;

test('values are held and let go by keyboard, and the answer says what that cost', async () => {
  const view = await showRun(ROSTER, LAPTOP_VIEW, { speedLimit: 100 });
  await view.shows('best-fitness', /^10$/);
  await view.part('holds').press('Enter');
  await view.part('hold-value').fill('99');
  await view.part('hold-value').press('Enter');
  await view.shows('hold-note', 'hours must be a whole number from 1 to 40');
  await view.part('hold-value').fill('27');
  await view.part('hold-value').press('Enter');
  await view.shows('holding-cost', 'Holding has cost 3 so far, against 10 before it.');
  await view.part('hold').nth(1).press('Space');
  await view.shows('standing', 'with hours = 27, shift[0] = late held');
  expect(
    await view
      .part('hold')
      .nth(1)
      .evaluate((button) => button === document.activeElement),
  ).toBe(true);
  await screenshot(view, 'holds');
  await view.part('hold').first().press('Enter');
  await view.shows('best-fitness', /^10$/);
  await view.shows('standing', 'with shift[0] = late held');
});

test('a hold that the run refuses is explained, and its row is free again', async () => {
  const source = `export const bits = 30, goal = 'maximize', options = { algorithm: 'mine' }, fitness = (x) => x[0];
    export const algorithms = { mine: ({ bits }) => ({ ask: () => [Array(bits).fill(1)], tell() {} }) };`;
  const view = await showRun(source, LAPTOP_VIEW, { speedLimit: 20 });
  await view.part('holds').click();
  await view.part('hold').first().click();
  await view.shows('hold-note', 'mine cannot use hold');
  await expect.poll(() => view.part('hold').first().innerText()).toBe('Hold');
});
