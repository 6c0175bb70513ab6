import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { oneMax } from '../harness/fitness-files.mjs';
import { screenshot, showEndedRun, showRun } from './helpers';

const drawn = (body: string) => oneMax({ extra: `export const draw = (x) => \`${body}\`;` });
const width = (image) => image.evaluate((img) => img.decode().then(() => img.naturalWidth));

test.each(['routing', 'fit-curve', 'shift-schedule/schedule'])(
  'the drawing of %s stands beside the answer, and follows the scrubber',
  async (example) => {
    const view = await showEndedRun(readFileSync(`examples/${example}.ts`, 'utf8'));
    const image = view.part('drawing');
    await view.part('drawing-svg').and(view.frame.locator(':enabled')).waitFor();
    expect(await width(image)).toBeGreaterThan(0);
    const [answer, picture] = [await view.part('answer').boundingBox(), await image.boundingBox()];
    expect(picture.x).toBeGreaterThan(answer.x + answer.width);
    await screenshot(view, `drawing-${example.split('/')[0]}`);

    await view.frame.getByRole('slider').first().press('Home');
    await view.shows('no-drawing', 'Nothing was drawn this early.');
    await view.part('moment').click();
    await view.part('moment-box').fill((await view.evaluations()).toString());
    await view.part('moment-box').press('Enter');
    await view.shows('drawing-caption', `at evaluation ${await view.text('origin')}`);
  },
);

test('a drawing is live, and its script does not run', async () => {
  const view = await showRun(`
    export const bits = 300, goal = 'maximize', options = { algorithm: 'rls', maxEvaluations: 1e6 };
    export const fitness = (x) => new Promise((done) => setTimeout(done, 10, x.reduce((a, b) => a + b)));
    export const draw = (x) =>
      \`<svg width="9" height="9" onload="top.document.title = 'ran'"><text>\${x.join('')}</text></svg>\`;`);
  const first = await view.part('drawing').getAttribute('src');
  await expect.poll(() => view.part('drawing').getAttribute('src'), { timeout: 20_000 }).not.toBe(first);
  expect(await view.text('status')).toBe('Running');
  expect(await view.frame.title()).not.toBe('ran');
});

test('SVG that is not well-formed is explained', async () => {
  const view = await showEndedRun(drawn('<svg><text>R&D</text></svg>'));
  await view.shows('no-drawing', 'not well-formed');
});
