import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settled } from '../harness/expectations';
import { ENDLESS, oneMax } from '../harness/fitness-files.mjs';
import { useWindow } from './helpers';

const window = useWindow({
  files: {
    'endless.ts': oneMax({ bits: 200, options: { ...ENDLESS, learningRate: 0.001 } }),
    'loops.ts': oneMax({ body: 'if (++calls > 100) for (;;);', extra: 'let calls = 0;' }),
    'prints.ts': oneMax({ extra: "console.log('hello from the file');" }),
    'infinite.ts': oneMax({ body: 'if (x[0] && x[1]) return Infinity;' }),
    'short.ts': oneMax(),
    'plain.ts': 'export const plain = 1;',
  },
});

test('an untitled buffer runs with live charts, and pauses, steps and stops', async () => {
  await window.newUntitled(oneMax({ bits: 200, options: { ...ENDLESS, learningRate: 0.001 } }));
  const view = await window.run();
  await view.shows('status', 'Running');
  const early = await view.picture('heatmap');
  await expect.poll(() => view.picture('heatmap')).not.toBe(early);

  await window.command('PBIL: Pause');
  await view.shows('status', 'Paused');
  await window.statusItem.filter({ hasText: 'Paused' }).waitFor();
  // A pause can fall in mid-generation; the first step finishes that generation.
  const paused = await settled(() => view.evaluations());
  await view.part('step').click();
  await expect.poll(() => view.evaluations()).toBeGreaterThan(paused);
  const stepped = await settled(() => view.evaluations());
  expect(stepped).toBeLessThanOrEqual(paused + 10);
  await window.command('PBIL: Step');
  await expect.poll(() => view.evaluations()).toBe(stepped + 10);
  await view.part('pause').click();
  await expect.poll(() => view.evaluations()).toBeGreaterThan(paused + 1000);

  await view.part('stop').click();
  await view.shows('status', 'Stopped');
  await window.statusItem.waitFor({ state: 'hidden' });
});

test('the title button and the CodeLens run a fitness file, and other files have neither', async () => {
  const button = window.page.locator('.editor-actions [aria-label^="Run Current File"]');
  await window.openFile('prints.ts');
  await (await window.newView(() => button.click())).shows('status', 'Used its evaluations');
  await window.page.locator('.part.panel .view-line', { hasText: /hello.from.the.file/ }).waitFor();
  await window.page.locator('.part.panel .codicon-panel-close').click();
  await window.newView(() => window.lens('Run with PBIL').click());
  await window.openFile('plain.ts');
  await expect.poll(() => button.count()).toBe(0);
});

test('an endless loop leaves the editor usable, and stops', async () => {
  await window.openFile('loops.ts');
  const view = await window.run();
  await window.command('PBIL: Stop');
  await view.shows('status', 'Stopped');
  expect(await view.text('best-bits')).toMatch(/[01]{8}/);
});

test('a view that was hidden or closed comes back up to date', async () => {
  await window.openFile('endless.ts');
  const before = await (await window.run()).evaluations();
  await window.tab('.pbil.jsonl').click();
  await window.command('File: New Untitled Text File');
  await expect.poll(() => window.page.locator('iframe.webview:visible').count()).toBe(0);
  await window.tab('.pbil.jsonl').click();
  expect(await (await window.view.drawn()).evaluations()).toBeGreaterThan(before);

  await window.closeRun();
  const view = await window.newView(() => window.statusItem.click());
  await view.shows('status', 'Running');
  await window.command('PBIL: Stop');
  await view.shows('status', 'Stopped');
});

test('a reopened log shows the picture that the live view ended on', async () => {
  const known = window.logs();
  await window.openFile('endless.ts');
  const live = await window.run();
  await expect.poll(() => live.evaluations()).toBeGreaterThan(100_000);
  await live.part('stop').click();
  await live.shows('status', 'Stopped');
  const ended = await settled(() => contentOf(live));

  expect(await paintedShare(live)).toBeGreaterThan(0.5);

  await window.reload();
  const reopened = await window.view.drawn();
  await expect.poll(() => contentOf(reopened)).toEqual(ended);

  await window.closeEditors();
  const log = window.logs().find((name) => !known.includes(name));
  const opened = await window.newView(() => window.openFile(log));
  expect(await opened.evaluations()).toBe(ended.evaluations);
  await opened.part('copy').click();
  const { best } = JSON.parse(readFileSync(join(window.folder, log), 'utf8').trim().split('\n').at(-1)!);
  await expect.poll(() => window.page.evaluate(() => navigator.clipboard.readText())).toContain(best.bits);
});

test('a reload in mid-run leaves the run on screen as interrupted', async () => {
  await window.openFile('endless.ts');
  const before = await (await window.run()).evaluations();
  await window.reload();
  const view = await window.view.drawn();
  await view.shows('status', 'Interrupted');
  await expect.poll(() => view.evaluations()).toBeGreaterThanOrEqual(before);
});

test('a speed limit chosen in a view serves Run again and later runs', async () => {
  await window.openFile('short.ts');
  const first = await window.run();
  await first.shows('status', 'Used its evaluations');
  const speed = await first.beforeTheAnswer(
    () => first.chooseSpeed('10 evals/s'),
    () => first.part('speed').getAttribute('current-value'),
  );
  expect(speed).toBe('10');
  const again = await window.newView(() => first.part('run-again').click());
  await expect.poll(() => again.part('speed').getAttribute('current-value')).toBe('10');
  await window.command('PBIL: Stop');
  await again.shows('status', 'Stopped');

  await window.openFile('short.ts');
  const later = await window.run();
  await later.shows('status', 'Running');
  await later.chooseSpeed('Full speed');
  await later.shows('status', 'Used its evaluations');
});

test('an infinite value reaches the view', async () => {
  await window.openFile('infinite.ts');
  const view = await window.run();
  await expect.poll(() => view.text('best-fitness')).toMatch(/Infinity|∞/);
});

/** The share of the heat map's canvas that is not blank. */
function paintedShare(view) {
  return view.part('heatmap').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, i) => i % 4 === 3 && value > 0).length / (data.length / 4);
  });
}

async function contentOf(view) {
  const charts = ['heatmap', 'trajectories', 'bars', 'fitness'];
  const pictures = await Promise.all(charts.map((name) => view.picture(name)));
  return {
    evaluations: await view.evaluations(),
    best: await view.text('best-bits'),
    pictures: pictures.map((picture) => hash('sha1', picture)),
  };
}
