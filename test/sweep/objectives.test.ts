import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { curvesOf, optimize, summarizeSweep } from '../../dist/index.mjs';
import { readSweep } from '../../dist/node.cjs';
import { workspace } from '../support/workspace.js';

const fitness = (x) => ({
  weight: x.reduce((sum, bit, i) => sum + bit * (1 + (i % 5)), 0),
  value: x.reduce((sum, bit, i) => sum + bit * (1 + ((i * 7) % 11)), 0),
});
const KNAPSACK = `export const bits = 24, goal = { weight: 'minimize', value: 'maximize' };
export const fitness = ${fitness};
export const options = { maxEvaluations: 100 };`;

/** For a file in which only the last columns are quoted. */
function rowsOf(csv: string): any[] {
  const [names, ...rows] = csv
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
}

const design = {
  goal: 'minimize',
  objectives: [
    { name: 'cost', goal: 'minimize' },
    { name: 'gain', goal: 'maximize' },
  ],
  seed: 0,
  trials: 2,
  cells: ['a', 'b'].map((name) => ({ name, point: {}, bits: 4, options: { maxEvaluations: 9 } })),
} as any;
const trialOf = (cell, trial, points, earlierFronts: object[] = []): any => ({
  ...{ cell, trial, stopReason: 'maxEvaluations', evaluations: 9, earlierFronts },
  best: { fitness: points[0][0], violation: 0, evaluation: 1 },
  improvements: { evaluations: [], values: [] },
  front: { evaluations: 7, points },
});

test('all cells share one scale, and a trial that moves it rescores the others', () => {
  const ends = [
    [0, 0],
    [10, 10],
  ];
  const trials = [trialOf(0, 0, ends), trialOf(1, 0, [[5, 5]], [{ evaluations: 2, points: [[9, 1]] }])];
  const { cells } = summarizeSweep({ plan: design, trials });
  expect(cells).toMatchObject([
    { meanBest: expect.closeTo(21 / 121), best: false, foundAt: 7 },
    {
      meanBest: expect.closeTo(36 / 121),
      best: true,
      hypervolumeBox: 'cost from 11 to 0 and gain from -1 to 10',
    },
  ]);
  const { evaluations, median } = curvesOf(design, trials)[1];
  expect([1, 2, 6, 7].map((count) => median[evaluations.indexOf(count)])).toEqual([
    null,
    ...[4, 4, 36].map((area) => expect.closeTo(area / 121)),
  ]);

  const later = summarizeSweep({ plan: design, trials: [...trials, trialOf(0, 1, [[20, 20]])] });
  expect(later.cells[1]).toMatchObject({
    meanBest: expect.closeTo((17 * 7) / 22 ** 2),
    hypervolumeBox: 'cost from 22 to 0 and gain from -2 to 20',
  });
});

test('a ready comparison has the algorithms that apply, and the terminal and every export state its scale', async () => {
  const { pbil, path } = workspace({ 'f.ts': KNAPSACK });
  const { stdout } = await pbil('sweep', 'f.ts', '--trials', '5', '--jobs', '1', '--out', 'out');
  const results = await readSweep(path('out'));
  const { cells } = summarizeSweep(results);
  expect(cells.map(({ name }) => name)).toEqual(['auto', 'random']);
  const box = String(cells[0].hypervolumeBox);
  expect(box).toMatch(/^weight from \d+ to \d+ and value from -?\d+ to \d+$/);
  expect(stdout).toContain(box);
  expect(stdout).toMatch(/Mean hypervolume[^]*“auto” is best.*Its mean hypervolume is 0\./);

  const [{ seed, front }] = results.trials;
  const goal = { weight: 'minimize', value: 'maximize' } as const;
  const run = await optimize({ bits: 24, goal, fitness } as any, { maxEvaluations: 100, seed });
  expect(front?.points.map(String)).toEqual([
    ...new Set(run.front?.map(({ objectives }) => String(Object.values(objectives ?? {})))),
  ]);

  const exported = async (...flags: string[]) => {
    await pbil('export', 'out', ...flags);
    return readFileSync(path(String(flags.at(-1))), 'utf8');
  };
  expect(rowsOf(await exported('--out', 'a.csv'))[0]).toMatchObject({
    meanBest: '',
    meanHypervolume: String(cells[0].meanBest),
    hypervolumeBox: box,
  });
  const rows = rowsOf(await exported('--format', 'trials', '--out', 'b.csv'));
  expect(rows.slice(0, 5).reduce((sum, row) => sum + row.hypervolume / 5, 0)).toBeCloseTo(
    Number(cells[0].meanBest),
    12,
  );
  expect(await exported('--out', 'c.md')).toContain('share of a box');
  expect(await exported('--out', 'd.svg')).toMatch(/Median hypervolume so far\. The hypervolume is/);
  expect(await pbil('export', 'out', '--format', 'ioh', '--out', 'ioh')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('one objective'),
  });

  const file = join(path('out'), String(readdirSync(path('out')).find((name) => name.endsWith('.jsonl'))));
  writeFileSync(file, readFileSync(file, 'utf8').replace('"points":[[', '"points":[[1,'));
  expect((await readSweep(path('out'))).mismatches).toEqual([expect.stringContaining('its front')]);
});

test('a suite may mix one objective and several, and a change in the second objective is a change of problem', async () => {
  const suite = (factor) => `const ones = (x) => x.reduce((a, b) => a + b, 0);
    const goal = { a: 'minimize', b: 'maximize' };
    export const options = { maxEvaluations: 40 };
    export const sweep = { trials: 2, configurations: { auto: {}, random: { algorithm: 'random' } }, problems: {
      plain: { bits: 9, goal: 'minimize', fitness: ones },
      pair: { bits: 9, goal, fitness: (x) => ({ a: ones(x), b: ${factor} * (1 + ones(x.subarray(3))) }) },
      never: { bits: 9, goal, fitness: () => ({ violation: 1 }) } } };`;
  const { pbil, path } = workspace({ 'f.ts': suite(1) });
  const { json } = await pbil('sweep', 'f.ts', '--json', '--jobs', '1', '--out', 'out');
  expect(json.cells.map(({ hypervolumeBox }) => hypervolumeBox?.slice(0, 6))).toEqual(
    [undefined, 'a from', 'none y'].flatMap((each) => [each, each]),
  );
  expect(json.cells[4]).toMatchObject({ infeasible: 2, meanBest: null });
  expect(json.ecdf.problems).toBe(3);
  await pbil('export', 'out', '--format', 'ranks', '--out', 'ranks.csv');
  expect(readFileSync(path('ranks.csv'), 'utf8')).toContain(`on pair, ${json.cells[2].hypervolumeBox}`);

  writeFileSync(path('f.ts'), suite(2));
  expect(await pbil('sweep', 'f.ts', '--out', 'out', '--jobs', '1', '--accept-changes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a string whose b was'),
  });
});
