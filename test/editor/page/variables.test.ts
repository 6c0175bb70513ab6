import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectFirstScreen } from '../harness/expectations';
import { LINEAR, MIXED, overVariables } from '../harness/fitness-files.mjs';
import { screenshot, showEndedRun, showRun } from './helpers';

const DISTANCE =
  'export const fitness = ({ tour }) => tour.reduce((sum, item, i) => sum + Math.abs(item - i), 0);';

test('charts, tables and the selection name values', async () => {
  const view = await showEndedRun(MIXED);
  await view.shows('best-values', /sensors\s*\[9, 10, 11\]\s*order\s*\[pack, /);
  await expectFirstScreen(view, 'lanes');
  expect(await view.table('lanes')).toMatch(
    /kind\tdepth\tsensors\torder.*^0\t–\t1 to 8\t–\t–.*^\d+\t[abc]\t/ms,
  );
  expect(await view.table('heatmap')).toMatch(
    /kind = b.*depth = 5.*sensors: 11.*order: pack, mean position/s,
  );
  expect(await view.table('grid')).toMatch(
    /Position\s+cut\s+drill\s+paint\s+pack\s+Evaluations\s+order\[0\]/,
  );
  await view.part('selection').fill('kind = b');
  expect(await view.table('trajectories')).toMatch(/^\s*Evaluations\s+kind = b\s+0\s/);
  expect(await view.part('convergence-section').count()).toBe(0);
});

test.each([
  [
    'a list of choices',
    overVariables(
      "colour: list(50, choice(['red', 'green', 'blue', 'grey']))",
      'export const fitness = ({ colour }) => colour.filter((each, i) => each === colour[i + 1] || each === colour[i + 2]).length;',
    ),
    /Member\s+red\s+green\s+blue\s+grey\s+Evaluations\s+colour\[0\]/,
  ],
  ['a long ordering', overVariables('tour: permutation(200)', DISTANCE), /Position\s+0\s+1\s+2\s/],
])('%s has one grid and no panels', async (_name, source, heading) => {
  const view = await showEndedRun(source);
  await expectFirstScreen(view);
  expect(await view.table('grid')).toMatch(heading);
  expect(await view.part('variables').count()).toBe(0);
});

test('the answer shows a list of lists as a table', async () => {
  const view = await showEndedRun(
    overVariables(
      "shift: list(2, list(3, choice(['off', '<b>day', 'night'])))",
      "export const fitness = ({ shift }) => shift.flat().filter((each, i) => each !== ['off', '<b>day'][i % 2]).length;",
    ),
  );
  await view.shows('best-values', /shift\s*0\s*1\s*2\s*0\s*off\s*<b>day\s*off\s*1\s*<b>day\s*off\s*<b>day/);
  expect(await view.part('best-values').getByRole('rowheader').count()).toBe(2);
});

test('a near miss names the rules that it breaks, as plain text', async () => {
  const view = await showEndedRun(
    overVariables(
      'a: integer(1, 5)',
      "export const violation = ({ a }) => ({ '<b>cover</b>': a, rest: -a }), fitness = () => 0;",
    ),
  );
  await view.shows('rules', /Breaks 1 of 2 rules: <b>cover<\/b> by 1\./);
});

test('with nothing feasible, the nearest miss has its values', async () => {
  const view = await showEndedRun(
    overVariables(
      'a: integer(1, 5), b: real(1, 5)',
      'export const violation = ({ a, b }) => a + b, fitness = () => 0;',
    ),
  );
  await view.shows('no-solution', /No feasible solution was found/);
  await view.shows('best-values', /a\s*1\s*b\s*1/);
});

test('a fit opens on its numbers as bands, and names a bound and a correlation', async () => {
  const view = await showEndedRun(
    readFileSync('media/templates/curve.ts', 'utf8')
      .replace('-50, 50', '-50, 20')
      .replace('2000 }', "2000, seed: 1, algorithm: 'cma' }"),
  );
  await expectFirstScreen(view, 'bands');
  await view.shows('bounds', 'room is at its upper bound');
  expect(await view.table('bands')).toMatch(/Of\s+room low\s+room mean\s+room high.*Gaussian/s);
  expect(await view.table('interactions')).toMatch(/Correlation.*excess\s+rate\s+1\s+0\.\d+/s);
  await view.part('selection').fill('rate');
  await expect.poll(() => view.table('bands')).toMatch(/Of\s+rate low/);
});

test('one click names the variables that matter, and those that only drifted', async () => {
  const view = await showEndedRun(
    overVariables(
      Array.from({ length: 24 }, (_, i) => `knob${i}: integer(0, 3)`).join(),
      'export const fitness = (v) => Object.values(v).slice(0, 21).reduce((sum, x) => sum + x, 0);',
    ),
  );
  await expectFirstScreen(view);
  await view.part('matters').click();
  await view.shows('found-matters', /\(21\) knob0, knob1, .*knob20$/);
  await view.shows('found-wandered', /Only drifted \(3\) knob21, knob22, knob23$/);
  await view.part('select-wandered').click();
  await expect.poll(() => view.part('selection').inputValue()).toBe('knob21, knob22, knob23');
});

test('the lesson on drift opens on the run beside the theory', async () => {
  const view = await showEndedRun(
    readFileSync('media/templates/pure-drift.ts', 'utf8').replace('margin: 0,', 'margin: 0, seed: 1,'),
  );
  await view.shows('notice', 'chance alone');
  await expectFirstScreen(view, 'drift');
  expect(await view.table('drift')).toMatch(/Evaluations\s+This run\s+Theory/);
});

test('the probe of variables speaks in values', async () => {
  const view = await showRun(LINEAR);
  await view.shows('status', 'Used its evaluations');
  await view.part('probe-section').click();
  await view.part('probe').click();
  await view.shows('found-matters', 'a, c, kind, order');
  await view.shows('found-none', 'idle');
  await view.part('probe-account').scrollIntoViewIfNeeded();
  await screenshot(view, 'probe-variables');
});
