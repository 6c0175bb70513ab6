import { expect, test } from 'vitest';
import { readLog } from '../../../src/node/log/reader.js';
import { fromWire } from '../../../src/protocol/run.js';
import { workspace } from '../../support/workspace.js';
import { screenshot, showEmptyPage, showEndedRun } from './helpers';

/** Its front has a solution for each count of features from 1 to 4. */
const FEATURES = `export const labels = ['zip', 'noise', 'age', 'plan', 'income'];
export const bits = 5;
export const goal = { error: 'minimize', features: 'minimize' };
export const violation = (x) => 1 - x[3];
const total = (gains, x) => gains.reduce((sum, gain, i) => sum + gain * x[i], 0);
export const fitness = (x) => ({ error: 40 - total([1, -2, 9, 20, 4], x), features: total([1, 1, 1, 1, 1], x) });
export const options = { seed: 1, maxEvaluations: 300 };
`;

const SERVERS = `import { choice, integer, subset } from 'pbil-lab';
export const variables = { servers: integer(1, 3), region: choice(['far', 'near']), extras: subset(['cdn']) };
export const goal = { delay: 'minimize', cost: 'minimize' };
export const fitness = ({ servers, region, extras }) => ({
  delay: 12 / servers + (region === 'far' ? 1 : 0) + extras.length,
  cost: servers + (region === 'far' ? 0 : 10),
});
export const options = { seed: 1, maxEvaluations: 300 };
`;

const cellsOf = (table: string): string[][] =>
  table
    .split('\n')
    .filter((row) => row.includes('\t'))
    .map((row) => row.split('\t'));

test('the bits come in along the front, which follows the objective, the pick and the scrubber', async () => {
  const view = await showEndedRun(FEATURES);
  await view.shows(
    'along-sentence',
    'All 4 solutions have plan, and none has noise. As features rises, age comes in for good at 2, then income at 3, zip at 4.',
  );
  const [names, ...rows] = cellsOf(await view.table('along'));
  expect(names.join().replace(/Bit \d · /g, '')).toBe('features,error,plan,age,income,zip,noise');
  expect(rows.map((row) => row.join(' '))).toEqual([
    '1 20 1 0 0 0 0',
    '2 11 1 1 0 0 0',
    '3 7 1 1 1 0 0',
    '4 6 1 1 1 1 0',
  ]);

  const readAnswer = async () => {
    await view.part('front').press('ArrowUp');
    return view.frame.locator('.figure.front [data-test=readout]').innerText();
  };
  const before = await view.picture('along');
  for (const key of ['Home', 'Enter']) await view.part('along').press(key);
  await view.shows('readout', /In this solution\s*\d\s*error\s*20\s*features\s*1/);
  await view.part('along').blur();
  await expect.poll(() => view.picture('along')).not.toBe(before);
  expect(await readAnswer()).toMatch(/error\s*11\s*features\s*2/);

  await view.part('along-objective').press('ArrowUp');
  await view.shows('along-sentence', 'As error rises, zip drops out for good at 7');

  await view.part('scrubber').press('Home');
  await view.part('no-along').waitFor();
  await view.part('scrubber').press('End');
  await view.shows('along-sentence', 'All 4 solutions');

  const volumes = cellsOf(await view.table('fitness'));
  expect(volumes[0].slice(0, 2)).toEqual(['Evaluations', 'Hypervolume']);
  // The box runs from 6 to 22 and from 1 to 4.3.
  expect(Number(volumes.at(-1)?.[1])).toBeCloseTo((2 + 11 + 15 + 0.3 * 16) / (16 * 3.3), 5);
  await view.shows('heatmap-caption', 'spread along the front');
});

test('variables have lanes along the front, and the items of a subset a heat map', async () => {
  const view = await showEndedRun(SERVERS);
  await view.shows(
    'along-sentence',
    'All 4 solutions do without cdn. As cost rises, servers rises from 1 to 3; region goes from far to near at 13.',
  );
  expect(cellsOf(await view.table('along-lanes')).map((row) => row.join(' '))).toEqual([
    'cost delay servers region',
    '1 13 1 far',
    '2 7 2 far',
    '3 5 3 far',
    '13 4 3 near',
  ]);
  expect(cellsOf(await view.table('along'))[0]).toEqual(['cost', 'delay', 'extras: cdn']);
});

async function compare(...runs: [source: string, ...flags: string[]][]) {
  const page = await showEmptyPage('compare');
  await page.post({ type: 'runs', logNames: runs.map((_, index) => String(index)) });
  for (const [index, [source, ...flags]] of runs.entries()) {
    const { pbil, path } = workspace({ 'f.ts': source });
    await pbil('run', 'f.ts', '--log', 'run.jsonl', ...flags);
    const [state, context] = [await readLog(path('run.jsonl')), { live: false, pace: {} }];
    await page.post({ type: 'feed', index, message: { type: 'snapshot', state, context } });
  }
  await page.view.drawn();
  return page;
}

test('a comparison lays fronts over each other, and measures them on one scale', async () => {
  const { view, sent } = await compare(
    [FEATURES],
    [FEATURES, '--algorithm', 'random', '--max-evaluations', '6'],
  );
  await screenshot(view, 'compared-fronts');
  const results = cellsOf(await view.text('results'));
  const [, whole, early] = results.find(([name]) => name === 'Hypervolume') as string[];
  expect(Number(early)).toBeLessThan(Number(whole));
  await view.shows('scale', /error from [\d.]+ to 6 and features from [\d.]+ to 1/);
  const curves = cellsOf(await view.table('fitness'));
  expect(['A', 'B'].map((run) => curves.findLast(([name]) => name.startsWith(run))?.[2])).toEqual([
    whole,
    early,
  ]);
  await view.part('front-csv').click();
  await expect.poll(() => sent.at(-1)).toHaveProperty('chartMessage');
  const { table } = fromWire<any>(sent.at(-1).chartMessage);
  expect([...new Set(table.rows.map(([name]) => name[0]))]).toEqual(['A', 'B']);
  expect(await view.part('apart').count()).toBe(0);
});

test('runs with different objectives are shown apart', async () => {
  const single = "export const bits = 5, goal = 'max', fitness = (x) => x[0];";
  const { view } = await compare([FEATURES], [SERVERS], [single]);
  await screenshot(view, 'compared-apart');
  await view.shows('apart', 'B has delay (minimize) and cost (minimize); C has one objective.');
  expect(await view.frame.locator('.figure:is(.front, .fitness) h2').allInnerTexts()).toEqual([
    'A: Front',
    'A: Fitness of the front',
    'B: Front',
    'B: Fitness of the front',
    'C: Best fitness',
  ]);
  const results = cellsOf(await view.text('results'));
  expect(results).toContainEqual(['Best fitness', '–', '–', '1']);
  expect(results).toContainEqual(['B: Lowest delay', '', '4', '']);
});
