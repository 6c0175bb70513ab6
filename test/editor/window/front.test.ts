import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectFirstScreen } from '../harness/expectations';
import { useWindow } from './helpers';

const window = useWindow({
  viewport: { width: 1366, height: 768 },
  files: {
    'tank.ts': `import { integer } from 'pbil-lab';
export const variables = { size: integer(1, 9) }, goal = { cost: 'minimize', volume: 'maximize' };
export const fitness = ({ size }) => ({ cost: size * size, volume: size });
export const describe = ({ size }) => \`A tank of size \${size}\`;
export const draw = ({ size }) => \`<svg viewBox="0 0 9 9"><rect width="4" height="\${size}" fill="teal"/></svg>\`;`,
  },
});

test('a picked member is described and drawn by the file, or by the saved source once the user agrees', async () => {
  await window.openFile('tank.ts');
  const view = await window.run();
  await view.shows('best-description', 'A tank of size 6');
  await expectFirstScreen(view, 'front');
  await view.part('front').press('ArrowLeft');
  await view.shows('best-description', 'A tank of size 5');
  await window.screenshot('front');
  await view.part('drawing-svg').click();
  await window.answer('Export', join(window.folder, 'tank.svg'));
  await expect.poll(() => readFileSync(join(window.folder, 'tank.svg'), 'utf8')).toContain('height="5"');
  await window.command('PBIL: Export');
  await window.pick(/The chosen answer\s*Names/);
  await window.answer('Export', join(window.folder, 'tank.txt'));
  await expect.poll(() => readFileSync(join(window.folder, 'tank.txt'), 'utf8')).toBe('size = 5\n');

  await window.closeEditors();
  const file = join(window.folder, 'tank.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace('A tank', 'A barrel'));
  const saved = await window.newView(() => window.openFile(window.logs()[0]));
  await saved.part('front').press('ArrowRight');
  await saved.shows('no-drawing', 'not drawn');
  await saved.part('portrait-consent').click();
  await window.page.getByRole('button', { name: 'Run Saved Source' }).click();
  await saved.shows('best-description', 'A tank of size 7');
});
