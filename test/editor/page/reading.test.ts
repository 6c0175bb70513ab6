import { expect, test } from 'vitest';
import { readLog, runFile } from '../../../dist/node.cjs';
import { workspace } from '../../support/workspace.js';
import { MIXED, oneMax } from '../harness/fitness-files.mjs';
import { screenshot, showEmptyPage } from './helpers';

/** A page that has been given the first frames of a finished run's log. */
async function showBeginning(source: string) {
  const { path } = workspace({ 'f.ts': source });
  await runFile({ file: path('f.ts'), log: { path: path('f.pbil.jsonl') } });
  const state = await readLog(path('f.pbil.jsonl'));
  const frames = state.frames.slice(0, 3);
  const { view, post } = await showEmptyPage();
  await post({ type: 'preview', start: state.start, frames, share: 0.1 });
  await view.shows('status', 'Reading the log');
  await view.shows('preview', `its first ${frames[2].evaluations} evaluations`);
  await view.part('heatmap').waitFor();
  return { view, post, state };
}

test('a log that is being read has charts and no result, until it is whole', async () => {
  const { view, post, state } = await showBeginning(MIXED);
  expect(await view.part('answer').count()).toBe(0);
  await screenshot(view, 'reading');
  const pace = { paused: false, speedLimit: null };
  const context = { live: false, elsewhere: false, pace, logName: 'f', unsaved: false, canRun: true };
  await post({ type: 'snapshot', state, context });
  await view.part('answer').waitFor();
  expect(await view.part('preview').count()).toBe(0);
});

test('damage that is found later takes the place of the charts', async () => {
  const { view, post } = await showBeginning(oneMax());
  await post({ type: 'unreadable', message: 'Line 90 of f is not JSON.' });
  await view.frame.getByText('Line 90 of f is not JSON.').waitFor();
  expect(await view.part('heatmap').count()).toBe(0);
});
