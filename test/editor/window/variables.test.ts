import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { expectFirstScreen, LAPTOP_VIEW } from '../harness/expectations';
import { MIXED } from '../harness/fitness-files.mjs';
import { useWindow } from './helpers';

const window = useWindow({
  viewport: { width: 1366, height: 768 },
  files: {
    'schedule.ts': readFileSync('examples/shift-schedule/schedule.ts', 'utf8').replace(
      '100_000',
      '3000, seed: 1',
    ),
    'idle.ts': `export const bits = 40, goal = 'maximize', options = { seed: 1, maxEvaluations: 3000 };
export const fitness = (x) => x.slice(0, 30).reduce((sum, bit) => sum + bit, 0);`,
    'mixed.ts': MIXED,
  },
});

async function run(name) {
  await window.openFile(name);
  const view = await window.run();
  await view.shows('status', /^(?!Running)/);
  return view;
}

test('a comparison names values too', async () => {
  await run('mixed.ts');
  await window.tab('.pbil.jsonl').click();
  const view = await window.newView(() => window.command('PBIL: Compare With and Without Cumulation'));
  await view.shows('results', /Best values\s*kind = b, depth = 5.*kind = /s);
  expect(await view.part('selection').getAttribute('placeholder')).toContain('kind = a');
});

test('the first screen holds a described answer and the heat map', async () => {
  const view = await run('schedule.ts');
  await view.shows('best-description', /^Mon: early/);
  await expectFirstScreen(view);
  const room = await view.part('answer').evaluate(() => ({ width: innerWidth, height: innerHeight }));
  expect(room).toEqual(LAPTOP_VIEW);
});

test('a quick run is played back once, and gives way to the user', async () => {
  // The pages' clocks stand still until they are set, so that no load can make the test miss a playback.
  const clocks = await window.page.addInitScript(() => void (performance.now = () => globalThis.time ?? 0));
  onTestFinished(async () => {
    await clocks.dispose();
    await window.page.emulateMedia({ reducedMotion: 'reduce' });
  });
  const pass = (view, time) =>
    view.part('play').evaluate((_, more) => (globalThis.time = (globalThis.time ?? 0) + more), time);
  const still = await run('idle.ts');
  await still.part('matters').click({ trial: true });
  expect([await still.text('play'), await still.text('moment')]).toEqual(['Play', '3,000 evaluations']);

  await window.page.emulateMedia({ reducedMotion: 'no-preference' });
  const watched = await window.newView(() => still.part('run-again').click());
  await watched.shows('moment', /^0 evaluations/);
  expect(await watched.text('best-fitness')).toBe('30');
  await pass(watched, 300);
  await watched.shows('moment', /^[1-9]\d* evaluations/);
  await watched.shows('moment-phase', 'learning');
  await watched.shows('phase', 'learning');
  await window.screenshot('playback');
  await expect.poll(() => pass(watched, 100).then(() => watched.text('moment-phase'))).not.toBe('learning');
  await pass(watched, 3000);
  await watched.shows('moment', '3,000 evaluations');
  await watched.shows('play', 'Play');
  await expectFirstScreen(watched);

  const view = await window.newView(() => watched.part('run-again').click());
  await view.shows('play', 'Skip');
  await view.part('matters').click();
  await view.shows('moment', '3,000 evaluations');
  await view.shows('named-matters', '(30) bits 0-29');
  await view.shows('named-wandered', /Only drifted \(\d+\) bits? 3\d/);
  await window.screenshot('matters');

  await view.part('moment').click();
  await view.part('moment-box').fill('4k');
  await view.part('moment-box').press('Enter');
  expect(await view.part('moment-box').evaluate((box) => box.validationMessage)).toContain('0 to 3,000');
  await view.part('moment-box').fill('0');
  await view.part('moment-box').press('Enter');
  await view.shows('moment', /^0 evaluations/);

  await view.part('whole-run').click();
  await view.part('play').click();
  await view.shows('play', 'Halt');
  await view.part('fitness').click();
  await view.shows('play', 'Play');
  await view.shows('moment', /^1,\d{3} evaluations/);

  await window.closeEditors();
  const reopened = await window.newView(() =>
    window.openFile(window.logs().find((log) => log.includes('idle'))),
  );
  await reopened.part('matters').click({ trial: true });
  expect(await reopened.text('play')).toBe('Play');
});
