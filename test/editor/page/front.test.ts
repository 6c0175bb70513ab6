import { expect, test } from 'vitest';
import { expectFirstScreen } from '../harness/expectations';
import { showEndedRun, showRun } from './helpers';

/** Size n costs n² and holds n, so all nine sizes are on the front. A coat of paint only costs. */
const TANK = `import { choice, integer } from 'pbil-lab';
export const variables = { size: integer(1, 9), paint: choice(['none', 'red']) };
export const goal = { cost: 'minimize', volume: 'maximize' }, options = { seed: 1 };
export const fitness = ({ size, paint }) => ({ cost: size * size + (paint === 'red' ? 2 : 0), volume: size });
export const describe = ({ size }) => 'A tank of size ' + size;
export const draw = ({ size }) => '<svg viewBox="0 0 9 9"><rect width="4" height="' + size + '"/></svg>';`;

const FIVE = `import { integer } from 'pbil-lab';
export const variables = { n: integer(0, 20) }, options = { seed: 1 };
export const goal = { cost: 'minimize', speed: 'maximize', risk: 'minimize', 'delivery days': 'minimize', comfort: 'maximize' };
export const fitness = ({ n }) => ({ cost: 100 * n, speed: n, risk: 20 - n, 'delivery days': n % 7, comfort: n / 3 });`;

const showsTank = (view, size: number) =>
  view.shows('objectives', new RegExp(`^cost${size * size}volume${size}$`));

/** Shares of the canvas, from its top left. */
async function drag(view, from: number[], to: number[]) {
  const { x, y, width, height } = await view.part('front').boundingBox();
  const { mouse } = view.frame;
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 2 });
  await mouse.up();
}

async function type(view, label: string, text: string) {
  const box = view.frame.getByRole('textbox', { name: label, exact: true });
  await box.fill(text);
  await box.press('Enter');
}

test('a front opens on its balanced member, and keys and clicks make another the answer', async () => {
  const view = await showEndedRun(TANK);
  await view.shows('choice', 'The balanced one of 9 solutions on the front.');
  await showsTank(view, 6);
  await view.shows('standing', 'proved to be the whole front');
  await view.shows('settings', 'minimize costmaximize volume');
  await expectFirstScreen(view, 'front');
  for (const absent of ['best-fitness', 'opening', 'top']) expect(await view.part(absent).count()).toBe(0);
  expect(await view.table('front')).toMatch(/^36\t6\t\d+\t1\t6\tnone/m);

  for (const key of ['ArrowRight', 'ArrowUp']) await view.part('front').press(key);
  await showsTank(view, 8);
  await view.shows('best-description', 'A tank of size 8');
  expect(decodeURIComponent(await view.part('drawing').getAttribute('src'))).toContain('height="8"');
  await view.shows('choice', 'Your pick of 9 solutions.');

  const { height } = await view.part('front').boundingBox();
  await view.part('front').click({ position: { x: 62, y: height - 45 } });
  await showsTank(view, 1);
  await view.part('clear-choice').press('Enter');
  await view.shows('best-description', 'A tank of size 6');
});

test('a limit is typed or dragged, and the best that is left is the answer', async () => {
  const view = await showEndedRun(TANK);
  await type(view, 'cost at most', '20');
  await view.shows('choice', 'The best volume among the 4 with cost at most 20.');
  await showsTank(view, 4);
  await view.part('front').press('End');
  await view.part('front').press('Home');
  await view.shows('choice', 'Your pick');
  await showsTank(view, 4);
  await type(view, 'volume at least', '8');
  await view.shows('choice', 'Nothing on the front has cost at most 20 and volume at least 8.');
  await type(view, 'volume at least', '0,500');
  await view.frame.getByRole('alert').getByText('Type a number.').waitFor();
  await view.part('clear-choice').click();
  await showsTank(view, 6);

  // From the numbers beside the upright axis.
  await drag(view, [0.08, 0.7], [0.08, 0.25]);
  await view.shows('choice', /^The best cost among the \d with volume at least [78]\.$/);
  await showsTank(view, Number(await view.part('limit').nth(1).inputValue()));
});

test('What if gives every objective, and places the edit against the front', async () => {
  const view = await showEndedRun(
    TANK.replace('{ seed: 1 }', "{ maxEvaluations: 1 }, start = { size: 3, paint: 'red' }"),
  );
  await view.shows('choice', 'The only solution on the front.');
  await view.part('what-if').click();
  await type(view, 'size', '4');
  await view.shows('what-if-score', 'cost 18 (worse by 7), volume 4 (better by 1). It would join the front.');
  await type(view, 'size', '3');
  await view.frame.getByRole('combobox', { name: 'paint' }).selectOption('none');
  await view.shows(
    'what-if-score',
    'volume 3 (the same). It would join the front, and beats 1 solution on it.',
  );
  await view.part('what-if-start').waitFor();
});

test('five objectives fit the first screen, and each axis takes keys and a limit', async () => {
  const view = await showEndedRun(FIVE);
  await view.shows('choice', '21 solutions');
  await expectFirstScreen(view, 'front');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Home']) await view.part('front').press(key);
  await view.shows('objectives', /^cost0speed0risk20/);
  for (const key of ['ArrowRight', 'Home', 'ArrowDown']) await view.part('front').press(key);
  await view.shows('objectives', /^cost1900speed19/);
  await drag(view, [0.13, 0.8], [0.13, 0.4]);
  await view.shows('choice', /^Balanced in the rest among the \d+ with cost at most \d+\.$/);
});

test('a live front grows and follows the scrubber, and a pick outlasts its place on it', async () => {
  const view = await showRun(
    `export const bits = 12, goal = { a: 'maximize', b: 'maximize' }, start = '0'.repeat(12);
    export const options = { seed: 1, maxEvaluations: 600 };
    export const fitness = (x) => ({
      a: x.reduce((sum, bit, i) => sum + bit * (i < 8 ? 1 : 2 ** (i - 8)), 0),
      b: x.reduce((sum, bit, i) => sum + bit * (i < 8 ? 1 : -(2 ** (i - 8))), 0),
    });`,
    undefined,
    { paused: true },
  );
  await view.part('step').click();
  await view.part('choice').waitFor();
  await view.part('front').press('End');
  await view.shows('choice', 'Your pick of');
  const picked = await view.text('best-bits');
  await view.part('pause').click();
  await view.shows('status', 'Used its evaluations');
  await view.shows('front-caption', /^16 solutions;/);
  await view.shows('choice', 'Your pick, which has since left the front.');
  expect(await view.text('best-bits')).toBe(picked);

  await view.part('moment').click();
  await view.part('moment-box').fill('20');
  await view.part('moment-box').press('Enter');
  await view.shows('front-caption', /^\d solutions? after \d\d? evaluations?;/);
});

test('a run with no feasible solution has an empty front, and shows its nearest miss', async () => {
  const view = await showEndedRun(`${TANK}\nexport const violation = ({ size }) => 10 - size;`);
  await view.shows('no-solution', 'The smallest violation is 1');
  await view.shows('front-caption', 'No feasible solution');
  expect(await view.part('choice').count()).toBe(0);
});
