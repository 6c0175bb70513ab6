import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { RUN } from '../harness/workbench.mjs';
import { useNewWindow } from './helpers';

const window = useNewWindow({
  viewport: { width: 1366, height: 768 },
  files: {
    'coffee.ts': `import { integer } from 'pbil-lab';
export const variables = { grind: integer(8, 30), heat: integer(85, 98), grams: integer(12, 22) };
export const goal = 'maximize';
export const draw = ({ grams }) => \`<svg viewBox="0 0 24 24"><rect x="6" y="\${24 - grams}" width="12" height="\${grams}" fill="peru"/></svg>\`;`,
  },
});

const pbil = (...words: string[]) =>
  execFileSync(process.execPath, [resolve('dist/cli.cjs'), ...words], { cwd: window.folder, stdio: 'pipe' });
const fieldOf = (view, id) => view.part(`solution-${id}`).locator('[data-test=score]');

test('a file with no fitness is scored by hand, through a reload and beside another program', async () => {
  await window.openFile('coffee.ts');
  await window.lens('Score by Hand').waitFor();
  await window.command(RUN);
  const offer = window.notification('no fitness function').getByRole('button', { name: 'Score by Hand' });
  let view = await window.newView(() => offer.click());
  await view.shows('status', 'Waits for 4 scores');
  await view.frame.locator('input:focus').waitFor();
  await window.screenshot('by-hand-first');
  await window.page.keyboard.type('7,5\n6');
  await view.shows('status', 'Waits for 3 scores');
  await view.shows('best-fitness', '7.5');

  await window.reload();
  view = await window.view.drawn();
  expect(await fieldOf(view, 2).inputValue()).toBe('6');
  const [log] = window.logs();
  pbil('tell', log, '3=9', '4=failed');
  await view.shows('status', 'Waits for 1 score');
  await view.shows('best-fitness', '9');
  pbil('ask', 'coffee.ts', '--log', log, '--count', '1');
  await view.part('solution-5').waitFor();
  await window.command('Focus on Runs View');
  const row = window.page.locator('[aria-label*="Runs"] .monaco-list-row', { hasText: 'Waits for 2 scores' });
  await row.hover();
  expect(await row.getByRole('button', { name: /Resume|Run Again|Cumulation/ }).count()).toBe(0);
  expect(await window.page.getByRole('button', { name: /Cumulation/ }).count()).toBe(0);
  await window.screenshot('by-hand-later');

  await window.closeRun();
  view = await window.newView(async () => {
    await window.command('PBIL: Score by Hand');
    await window.pick('Go on');
  });
  await view.frame.locator('input:focus').waitFor();
  await window.page.keyboard.press('Enter');
  await view.shows('last-recorded', 'Solution 2 is recorded as 6');
  await view.part('ask').click();
  await view.shows('status', 'Waits for 5 scores');
  expect(window.logs()).toEqual([log]);
});
