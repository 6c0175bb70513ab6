import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectFirstScreen, LAPTOP_VIEW } from '../harness/expectations';
import { screenshot, showRun } from './helpers';

const LESSON = readFileSync('media/templates/steer.ts', 'utf8').replace('margin: 0,', 'margin: 0, seed: 1,');
const ONE_MAX = `export const bits = 20, goal = 'maximize', options = { algorithm: 'pbil', seed: 1 };
export const fitness = (x) => x.reduce((a, b) => a + b);`;

test('cumulation is switched on by keyboard, and the chart marks it', async () => {
  const view = await showRun(LESSON, LAPTOP_VIEW, { speedLimit: 300 });
  await view.part('steer').press('Enter');
  await expect.poll(() => view.evaluations()).toBeGreaterThan(600);
  await view.part('steer-cumulation').press('Space');
  await view.shows('settings', 'cumulation α 11');
  const at = await view.evaluations();
  await expect.poll(() => view.evaluations()).toBeGreaterThan(at + 600);
  await screenshot(view, 'steering-lesson');
  await expectFirstScreen(view, 'drift');
  // While the run goes on, the mark moves along the axis and could slip past the keys.
  await view.part('pause').click();
  await view.shows('status', 'Paused');
  const readouts = async () => {
    const texts = [];
    for (const key of ['Home', ...Array(40).fill('ArrowRight')]) {
      await view.part('drift').press(key);
      texts.push(await view.part('readout').first().innerText());
    }
    return texts.join();
  };
  await expect.poll(readouts).toMatch(/Changed at [\d,]+\s+cumulation on/);
});

test('a paused run takes typed settings, a dragged bar and a reset, and explains a refusal', async () => {
  const view = await showRun(ONE_MAX, LAPTOP_VIEW, { paused: true });
  const type = async (name: string, text: string) => {
    await view.part(name).fill(text);
    await view.part(name).press('Enter');
  };
  await view.part('steer').click();
  await type('steer-learningRate', '7');
  await view.shows('steer-refusal', 'learningRate must be a number above 0 and at most 1');
  await expect.poll(() => view.part('steer-learningRate').inputValue()).toBe('0.1');
  await type('steer-populationSize', '30');
  await view.shows('settings', /λ 30\s*μ 6/);
  await expect.poll(() => view.part('steer-refusal').count()).toBe(0);

  await view.part('bars').evaluate((canvas) => canvas.scrollIntoView({ block: 'end' }));
  const { x, y, height } = await view.part('bars').boundingBox();
  const { mouse } = view.frame;
  await mouse.move(x + 64, y + height / 2);
  await mouse.down();
  await mouse.move(x + 64, y - 20, { steps: 4 });
  await screenshot(view, 'steering-drag');
  await mouse.up();
  await view.shows('settings', 'after 2 changes');
  expect(await view.table('bars')).toMatch(/^0\t–\t0\.99/m);

  await view.part('selection').fill('0-1');
  await view.shows('steer-reset', '2 bits');
  await type('steer-probability', '0.25');
  await view.shows('settings', 'after 3 changes');
  expect((await view.table('bars')).match(/0\.25/g)).toHaveLength(2);
  await view.part('steer-reset').click();
  await view.shows('settings', 'after 4 changes');
  expect(await view.table('bars')).not.toMatch(/0\.25/);
});
