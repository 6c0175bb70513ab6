import { expect, test } from 'vitest';
import { readLog } from '../../../src/node/log/reader.js';
import { LAPTOP_VIEW } from '../harness/expectations';
import { screenshot, showEmptyPage } from './helpers';

test.each([
  [LAPTOP_VIEW.width, 'fitness', 1],
  [680, 'heatmap', 3],
])('at %d pixels, the first screen shows all three runs of a comparison', async (width, chart, count) => {
  const { view, post } = await showEmptyPage('compare', { ...LAPTOP_VIEW, width });
  const state = await readLog('test/stored/0.1.0/cumulation.pbil.jsonl');
  const logNames = ['a', 'b', 'c'];
  await post({ type: 'runs', logNames });
  for (const [index, logName] of logNames.entries()) {
    const context = { live: false, logName, pace: { paused: false, speedLimit: null } } as never;
    await post({ type: 'feed', index, message: { type: 'snapshot', state, context } });
  }
  await view.drawn();
  const inSight = (canvases) =>
    canvases.filter((each) => each.getBoundingClientRect().bottom <= innerHeight).length;
  await expect.poll(() => view.part(chart).evaluateAll(inSight), { timeout: 5000 }).toBe(count);
  await screenshot(view, `comparison-${width}`);
});
