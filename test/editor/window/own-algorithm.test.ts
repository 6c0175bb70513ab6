import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settled } from '../harness/expectations';
import { useWindow } from './helpers';

const TEMPLATE = readFileSync('media/templates/algorithm.ts', 'utf8');

const window = useWindow({
  files: {
    'genetic-endless.ts': TEMPLATE.replace('export const target = bits;', '').replace(
      '50_000',
      '1e12, seed: 1',
    ),
    'genetic.ts': TEMPLATE,
  },
});

test('an algorithm of the user’s is charted live, pauses, steps, stops and resumes', async () => {
  await window.openFile('genetic-endless.ts');
  const view = await window.run();
  await view.shows('status', 'Running');
  await view.shows('settings', /genetic/);
  const early = await view.picture('heatmap');
  await expect.poll(() => view.picture('heatmap')).not.toBe(early);

  await view.part('pause').click();
  await view.shows('status', 'Paused');
  const paused = await settled(() => view.evaluations());
  await view.part('step').click();
  await expect.poll(() => view.evaluations()).toBeGreaterThan(paused);
  const stepped = await settled(() => view.evaluations());
  await view.part('step').click();
  await expect.poll(() => view.evaluations()).toBe(stepped + 10);

  await view.part('stop').click();
  await view.shows('status', 'Stopped');
  await view.part('resume').click();
  await expect.poll(() => view.evaluations()).toBeGreaterThan(stepped + 100);
});

test('pbil stands in for it when cumulation is compared', async () => {
  await window.openFile('genetic.ts');
  await (await window.run()).shows('status', 'Reached the target');
  await window.tab('.pbil.jsonl').click();
  const view = await window.newView(() => window.command('PBIL: Compare With and Without Cumulation'));
  await view.shows('note', /stands in for genetic/);
  await expect.poll(() => view.text('results')).toMatch(/Reached the target\s+Reached the target/);
});
