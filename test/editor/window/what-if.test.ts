import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useWindow } from './helpers';

const window = useWindow({
  viewport: { width: 1366, height: 768 },
  files: {
    'tower.ts': `import { choice, integer } from 'pbil-lab';
export const variables = { floors: integer(1, 9), roof: choice([{ name: 'flat' }, { name: 'steep' }]) };
export const goal = 'maximize', start = { floors: 3, roof: 'flat' }, options = { maxEvaluations: 1 };
export function fitness({ floors }) {
  while (floors === 9);
  return floors;
}
export const draw = ({ floors }) => \`<svg viewBox="0 0 9 9"><rect width="4" height="\${floors}" fill="teal"/></svg>\`;`,
  },
});

test('a drawing is saved, and an edit is scored after one that hangs and starts a run', async () => {
  await window.openFile('tower.ts');
  const view = await window.run();
  await view.shows('status', /^(?!Running)/);
  await view.part('drawing').evaluate((image) => image.decode());
  await view.part('drawing-svg').click();
  await window.answer('Export', join(window.folder, 'tower.svg'));
  await expect.poll(() => readFileSync(join(window.folder, 'tower.svg'), 'utf8')).toContain('height="3"');

  const floors = view.part('what-if-value');
  const type = (text: string) => floors.fill(text).then(() => floors.press('Enter'));
  await view.part('what-if').press('Enter');
  await type('2');
  await view.shows('what-if-score', 'worse than the answer by 1');
  await type('9');
  await view.shows('what-if-score', 'Scoring…');
  await type('7');
  await view.shows('what-if-score', 'better than the answer by 4');
  await window.screenshot('what-if');

  const next = await window.newView(() => view.part('what-if-start').click());
  await next.shows('best-fitness', '7');
});
