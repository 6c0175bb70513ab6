import { expect, test } from 'vitest';
import { readLog } from '../../../src/node/log/reader.js';
import { LAPTOP_VIEW } from '../harness/expectations';
import type { View } from '../harness/view.mjs';
import { screenshot, showEmptyPage, showEndedRun, showRun } from './helpers';

const ONE_MAX = `export const bits = 20, goal = 'maximize', options = { algorithm: 'pbil', seed: 1 };
export const fitness = (x) => x.reduce((a, b) => a + b);`;

async function press(view: View, ...keys: string[]) {
  for (const key of keys) await view.frame.keyboard.press(key);
}

/** Presses `key` until a part has the focus, which the toolbar must not hide. */
async function tabTo(view: View, name: string, key = 'Tab') {
  const focused = view.part(name).and(view.frame.locator(':focus'));
  for (let presses = 0; (await focused.count()) === 0; presses++) {
    expect(presses, `presses to reach ${name}`).toBeLessThan(100);
    await press(view, key);
  }
  const isSeen = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  expect(await focused.evaluate(isSeen), `${name} is in sight`).toBe(true);
}

test('keys alone change a setting, drag a bar and reset a bit', async () => {
  const view = await showRun(ONE_MAX, LAPTOP_VIEW, { paused: true });
  await tabTo(view, 'steer');
  await press(view, 'Enter');
  await view.part('steer-learningRate').waitFor();
  await tabTo(view, 'steer-learningRate');
  // The second is typed while the first is on its way.
  await view.frame.keyboard.type('0.2');
  await press(view, 'Tab');
  await view.frame.keyboard.type('3');
  await view.shows('settings', 'after 1 change');
  await press(view, '0', 'Enter');
  await view.shows('settings', /λ 30\s*μ 6/);

  await tabTo(view, 'bars');
  await press(view, 'Home', 'Space', 'ArrowDown', 'Escape');
  await press(view, 'Home', 'ArrowRight', 'Space', 'ArrowUp', 'ArrowUp', 'ArrowUp');
  await view.shows('readout', /Set bit 1 to 0\.65/i);
  await screenshot(view, 'steering-keys');
  await press(view, 'Space');
  await view.shows('settings', 'after 3 changes');
  await press(view, 'Enter');
  expect(await view.table('bars')).toMatch(/^1\t–\t0\.6(5|499)/m);

  await tabTo(view, 'steer-reset', 'Shift+Tab');
  await view.shows('steer-reset', '1 bit to ½');
  await press(view, 'Enter');
  await view.shows('settings', 'after 4 changes');
  expect(await view.table('bars')).toMatch(/^1\t–\t0\.(5|499)/m);
});

test('keys alone choose a moment and branch from it', async () => {
  const { view, post, sent } = await showEmptyPage();
  const state = await readLog('test/stored/0.1.0/cumulation.pbil.jsonl');
  const context = { live: false, canRun: true, logName: 'a', pace: { paused: false, speedLimit: null } };
  await post({ type: 'snapshot', state, context });
  await view.drawn();
  await tabTo(view, 'steer');
  await press(view, 'Enter');
  await tabTo(view, 'scrubber');
  await press(view, 'Home');
  await view.shows('moment', /^0 /);
  await press(view, 'ArrowRight');
  const at = state.frames[1].evaluations;
  await view.shows('moment', new RegExp(`^${at} `));
  await tabTo(view, 'branch');
  await press(view, 'Enter');
  await expect.poll(() => sent).toContainEqual({ type: 'branch', at });
});

test('keys alone ask what if, and select a group', async () => {
  const view = await showEndedRun(`
    export const bits = 20, goal = 'maximize', options = { seed: 1, maxEvaluations: 4000 };
    const trap = (ones) => (ones === 5 ? 5 : 4 - ones);
    export const fitness = (x) =>
      [0, 1, 2, 3].reduce((sum, i) => sum + trap(x[i] + x[i + 4] + x[i + 8] + x[i + 12] + x[i + 16]), 0);`);
  await tabTo(view, 'what-if');
  await press(view, 'Enter');
  await tabTo(view, 'what-if-bit');
  await press(view, 'Space');
  await view.shows('what-if-score', 'worse than the answer by 5');
  await tabTo(view, 'what-if-reset');
  await press(view, 'Enter');
  await view.shows('what-if-score', 'Flip a bit');
  await tabTo(view, 'group');
  await press(view, 'Enter');
  await expect.poll(() => view.part('selection').inputValue()).toBe('0, 4, 8, 12, 16');
});

test('keys alone hold a bit and let it go, and enlarge the drawing', async () => {
  const source = `${ONE_MAX} export const draw = (x) => '<svg><text y="20">' + x.join('') + '</text></svg>';`;
  const view = await showRun(source, LAPTOP_VIEW, { speedLimit: 20 });
  await view.part('drawing').waitFor();
  await tabTo(view, 'selection');
  await view.frame.keyboard.type('3');
  await view.shows('hold-bar', 'bit 3');
  await tabTo(view, 'hold-at');
  await press(view, 'Space');
  await view.shows('standing', 'bit 3 = 0 held');
  await screenshot(view, 'hold-keys');
  await tabTo(view, 'let-go');
  await press(view, 'Space');
  await view.shows('settings', 'after 2 changes');

  await tabTo(view, 'drawing-size', 'Shift+Tab');
  const width = async () => (await view.part('drawing').boundingBox()).width;
  const small = await width();
  await press(view, 'Enter');
  await expect.poll(width).toBeGreaterThan(2 * small);
});
