import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { colourOf } from '../../../webview/charts/toolkit/series.js';
import { PRINT_THEME } from '../../../webview/shell/theme.js';
import { useWindow } from './helpers';

const window = useWindow({
  files: { 'figure.ts': readFileSync('examples/figure-1-2017-leading-ones.ts', 'utf8') },
});
const rows = () => window.page.locator('.part.sidebar .monaco-list-row');

/** Keeps a copy in test-output. */
async function savedPicture(name, button) {
  await button.click();
  const offered = window.page.locator('.quick-input-box input');
  await expect.poll(() => offered.inputValue()).toContain(name);
  const path = join(window.folder, name);
  await window.answer('Export', path);
  await window.notification(name).waitFor();
  cpSync(path, join('test-output', name));
  return readFileSync(path);
}

test('one click compares a run with cumulation, under one zoom, through hiding and a reload', async () => {
  await window.openFile('figure.ts');
  await (await window.run()).shows('status', 'Reached the target');
  await window.page.locator('.activitybar [aria-label^="PBIL Lab"]').first().click();
  await rows().filter({ hasText: 'Reached the target' }).hover();
  const view = await window.newView(() => rows().getByLabel('Compare With and Without Cumulation').click());
  await expect.poll(() => view.text('results')).toMatch(/Reached the target\s+Reached the target/);
  expect(await view.text('settings')).toMatch(
    /^Settings that differ\s+A\s+B\s+cumulation\s+false\s+true\s*$/,
  );
  const results = await view.text('results');
  const [without, withIt] = /Evaluations\s+(\S+)\s+(\S+)/
    .exec(results)!
    .slice(1)
    .map((count) => Number(count.replaceAll(',', '')));
  expect(withIt).toBeLessThan(without / 1.5);

  await window.page
    .locator('.editor-group-container.active .tab.active', { hasText: 'Cumulation on' })
    .waitFor();
  await expect.poll(() => view.frame.locator('body').evaluate(() => document.hasFocus())).toBe(true);

  const png = await savedPicture('comparison-of-figure-ts.png', view.part('all-charts'));
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  expect(width).toBeGreaterThan(2500);
  expect(height).toBeGreaterThan(width);
  await view.part('picture-format').press('ArrowDown');
  const svg = String(await savedPicture('comparison-of-figure-ts.svg', view.part('all-charts')));
  expect(svg).toContain('>Best fitness</text>');
  expect(svg.match(/<image /g)).toHaveLength(2);
  // chart.js draws the second run's curve, in this colour.
  expect(svg).toMatch(new RegExp(`<path d="M[^"]{500,}" fill="none" stroke="${colourOf(1, PRINT_THEME)}"`));

  // B ends early, and the name of its selected bit is written all the same.
  await view.frame.locator('body').evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
      const { e, f, a } = this.getTransform();
      const pixels = () => String(this.getImageData(e + a * (x - 40), f + a * (y - 8), 80 * a, 8 * a).data);
      const before = text === 'Bit 400' && pixels();
      fillText.call(this, text, x, y, ...rest);
      if (before && before !== pixels()) this.canvas.dataset.named = text;
    };
  });
  await view.part('selection').fill('400');
  await view.part('selection').press('Enter');
  await expect.poll(() => view.frame.locator('[data-test=trajectories][data-named]').count()).toBe(2);
  await window.screenshot('comparison');
  const named = await savedPicture(
    'b-with-cumulation-trajectories.svg',
    view.part('trajectories-svg').last(),
  );
  expect(String(named)).toContain('>Bit 400</text>');

  const curves = await view.picture('fitness');
  await view.part('heatmap').first().press('+');
  await expect.poll(() => view.picture('fitness')).not.toBe(curves);

  await window.tab('.pbil.jsonl').click();
  await window.tab('Cumulation on').click();
  await expect.poll(() => window.view.text('results')).toBe(results);
  await window.reload();
  await window.view.drawn();
  expect(await window.view.text('results')).toBe(results);
  expect(await window.view.part('reset-zoom').isVisible()).toBe(true);

  await window.tab('.pbil.jsonl').click();
  await window.command('PBIL: Compare Runs');
  const choices = window.page.locator('.quick-input-list .label-name', { hasText: 'figure.ts ·' });
  await expect
    .poll(async () => (await choices.allInnerTexts()).sort())
    .toEqual(['figure.ts · with cumulation', 'figure.ts · without cumulation']);
  const title = () => window.page.locator('.quick-input-title').innerText();
  await expect.poll(title).toBe('Ticked: figure.ts · without cumulation');
  const row = await window.find('with cumulation', '· with cumulation');
  await expect.poll(title).toBe('Compare Runs');
  await row.click();
  await expect.poll(title).toBe('Ticked: figure.ts · with cumulation');
  await window.page.keyboard.press('Escape');
});

test('the Runs view follows the disk, opens saved source and deletes', async () => {
  const [log] = window.logs().map((name) => join(window.folder, name));
  const copy = join(window.folder, 'pbil-runs/copy.pbil.jsonl');
  cpSync(log, copy);
  rmSync(join(window.folder, 'figure.ts'));
  await expect.poll(() => rows().count()).toBe(3);

  await window.chooseFromMenu(rows().first(), 'Open Saved Source');
  await window.page.locator('.monaco-editor', { hasText: 'firstZero' }).waitFor();
  await window.newView(() => rows().first().click());
  const view = await window.newView(async () => {
    await window.tab('copy.pbil.jsonl').click();
    await window.page.locator('.editor-actions').getByLabel('Compare With and Without Cumulation').click();
    await window.page.getByRole('button', { name: 'Run Saved Source' }).click();
  });
  await view.shows('run-name', 'B: with cumulation');
  await expect.poll(() => rows().filter({ hasText: 'Reached the target' }).count()).toBe(4);

  await window.chooseFromMenu(rows().nth(1), 'Delete Run');
  await window.page.getByRole('button', { name: 'Delete Permanently' }).click();
  await expect.poll(() => rows().count()).toBe(3);
  expect(window.logs()).not.toContain('pbil-runs/copy.pbil.jsonl');
  await view.shows('unreadable', 'copy.pbil.jsonl');
});
