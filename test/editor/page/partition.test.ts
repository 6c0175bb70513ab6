import { expect, test } from 'vitest';
import { expectFirstScreen } from '../harness/expectations';
import { screenshot, showEndedRun } from './helpers';

test.each([false, true])('a partition with ordered: %s has a lane for each group', async (ordered) => {
  const view = await showEndedRun(`import { partition } from 'pbil-lab';
    const guests = ['Ann', 'Bob', 'Cy', 'Dee', 'Eve', 'Flo', 'Gus', 'Hal', 'Ida', 'Jo', 'Kit', 'Lou'];
    export const variables = { tables: partition(guests, 3, { size: { min: 3, max: 5 }, ordered: ${ordered} }) };
    export const goal = 'minimize', options = { seed: 1, maxEvaluations: 3000 };
    export const fitness = ({ tables }) =>
      tables.flatMap((table, t) => table.map((guest, seat) => {
        const wanted = guests.indexOf(guest);
        return 3 * Math.abs(t - (wanted >> 2)) + (${ordered} ? Math.abs(seat - (wanted & 3)) : 0);
      })).reduce((a, b) => a + b);`);
  await view.shows('best-values', /tables\[0\]\s*\[Ann, Bob, Cy, Dee\]\s*tables\[1\]\s*\[Eve, /);
  await expectFirstScreen(view, 'lanes');
  await screenshot(view, `partition-${ordered ? 'ordered' : 'unordered'}`);
  expect(await view.table('lanes')).toMatch(
    /tables\[0\]\ttables\[1\]\ttables\[2\].*Ann, Bob, Cy, Dee\tEve, Flo, Gus, Hal\tIda, Jo, Kit, Lou/s,
  );
  expect(await view.table('grid')).toMatch(ordered ? /Position\s+Ann.*\(next group\)/ : /Group\s+Ann\s+Bob/);
});
