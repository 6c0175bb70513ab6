import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';

/** Every size is on the front, and the extra only costs. */
const SIZES = `import { flag, integer } from 'pbil-lab';
  export const variables = { size: integer(0, 40), extra: flag() };
  export const goal = { gain: 'maximize', cost: 'minimize' };
  export const fitness = ({ size, extra }) => ({ gain: size, cost: 100 + size ** 2 + extra });
  export const draw = ({ size }) => '<svg xmlns="http://www.w3.org/2000/svg"><text>' + size + '</text></svg>';`;

async function ran(source: string, ...flags: string[]) {
  const { pbil, path } = workspace({ 'f.ts': source });
  const run = await pbil(
    'run',
    'f.ts',
    '--log',
    'my run.jsonl',
    '--seed',
    '1',
    '--max-evaluations',
    '1000',
    ...flags,
  );
  expect(run.status, run.stderr).toBe(0);
  async function exported(out: string, ...flags: string[]) {
    const { status, stderr } = await pbil('export', 'my run.jsonl', '--out', out, ...flags);
    return { status, stderr, text: existsSync(path(out)) ? readFileSync(path(out), 'utf8') : '' };
  }
  return { ...run, pbil, exported };
}

const linesOf = ({ text }) => text.trimEnd().split('\n');
const tableOf = (stdout: string) =>
  [...stdout.matchAll(/^ +(\*?) +(\d+) +(\d+) +size = (\d+), extra = false$/gm)].map(
    ([, mark, ...cells]) => ({
      mark,
      cells: cells.map(Number),
    }),
  );

test('the terminal shows ten members with the ends and the balanced one, and how to get the rest', async () => {
  const { stdout, pbil } = await ran(SIZES);
  expect(stdout).toMatch(/^Front +41 solutions .*; 10 are shown\n +gain \(max\) +cost \(min\)$/m);
  expect(stdout).toMatch(
    /^Along it +All 41 solutions do without extra\.\n +As cost rises, size rises from 0 to 40\.$/m,
  );
  const table = tableOf(stdout);
  const sizes = table.map(({ cells }) => cells[2]);
  expect(table.map(({ cells }) => cells)).toEqual(sizes.map((size) => [size, 100 + size ** 2, size]));
  expect([sizes.length, sizes[0], sizes[9]]).toEqual([10, 40, 0]);
  // 1 − 25/40 is nearest to (25/40)².
  expect(table.filter(({ mark }) => mark)).toEqual([{ mark: '*', cells: [25, 725, 25] }]);
  expect(stdout).toMatch(/^\* Balanced +gain 25, cost 725, at evaluation \d+\n +size +25$/m);
  expect(stdout).toContain("pbil export 'my run.jsonl' --format front --out front.csv");
  expect(stdout).not.toMatch(/^(Best|Top)/m);
  expect((await pbil('show', 'my run.jsonl')).stdout).toBe(stdout);
});

test('the terminal shows the best in each of three objectives, with digits that tell them apart', async () => {
  const { stdout } = await ran(`import { integer } from 'pbil-lab';
    export const variables = { n: integer(0, 60) }, goal = { a: 'min', b: 'max', c: 'max' };
    export const fitness = ({ n }) => ({ a: 1 + n / 1e9, b: n, c: -Math.abs(n - 59) });`);
  expect(stdout).toMatch(/ 1\.000000059 +59 +0 +n = 59$/m);
});

test('members with equal scores share a row', async () => {
  const { stdout } = await ran(`export const bits = 3, goal = { a: 'min', b: 'max' };
    export const fitness = (x) => ({ a: x[0], b: x[0] });`);
  expect(stdout).toMatch(/^Front +8 solutions .*; 2 are shown$/m);
  expect(stdout.match(/ [01]{3} \(3 more with these scores\)$/gm)).toHaveLength(2);
});

test('the front exports as CSV and JSON, and other formats are true of it or refuse', async () => {
  const { json, exported } = await ran(SIZES, '--json');
  const [csv, data, frames, answer, drawing, top, ioh, chart] = [
    await exported('front.csv', '--format', 'front'),
    await exported('front.json', '--format', 'front'),
    await exported('frames.csv'),
    await exported('answer.json', '--format', 'json'),
    await exported('answer.svg', '--chart', 'answer'),
    await exported('top.csv', '--format', 'top'),
    await exported('ioh', '--format', 'ioh'),
    await exported('front.svg', '--format', 'front'),
  ];
  expect(json.front).toHaveLength(41);
  expect(linesOf(csv)).toEqual([
    'gain,cost,evaluation,balanced,size,extra',
    ...json.front.map(
      ({ values: { size }, evaluation }) =>
        `${size},${100 + size ** 2},${evaluation},${Number(size === 25)},${size},false`,
    ),
  ]);
  expect(JSON.parse(data.text)).toEqual({
    goal: { gain: 'maximize', cost: 'minimize' },
    front: json.front,
    best: json.best,
  });
  expect(linesOf(frames)[0]).not.toMatch(/best|mean/);
  expect([JSON.parse(answer.text), answer.stderr]).toEqual([
    { size: 25, extra: false },
    expect.stringContaining('balanced member'),
  ]);
  expect(drawing.text).toContain('<text>25</text>');
  expect(chart.text).toMatch(/^<svg[^]*gain[^]*<\/svg>/m);
  for (const refused of [top, ioh])
    expect(refused).toEqual({ status: 2, stderr: expect.stringContaining('several objectives'), text: '' });
});

test('the evaluations have a column for each objective', async () => {
  const { exported } =
    await ran(`export const bits = 2, labels = ['a', 'b'], goal = { a: 'max', status: 'min' };
    export const fitness = (x) => ({ a: 2 * x[0] + x[1], status: 5 + x[0], violation: x[0] * x[1] });`);
  const [header, ...rows] = linesOf(await exported('calls.csv', '--format', 'evaluations'));
  expect(header).toBe('evaluation,status,a,status (objective),violation,a (input),b,cause');
  expect(new Set(rows.map((row) => row.replace(/^\d+,/, '')))).toEqual(
    new Set(['ok,0,5,0,0,0,', 'ok,1,5,0,0,1,', 'ok,2,6,0,1,0,', 'infeasible,,,1,1,1,']),
  );
});

test('under noise the table and the CSV give the errors of the objective that has them', async () => {
  const { stdout, exported } = await ran(`import { integer } from 'pbil-lab';
    export const variables = { n: integer(1, 3) }, goal = { cost: 'min', gain: 'max' }, noisy = true;
    export const fitness = ({ n }) => ({ cost: n, gain: 10 * n + Math.random() });`);
  expect(stdout).toMatch(/^ +\* +2 +20\.\d+ ± 0\.\d+ +n = 2$/m);
  expect(stdout).toMatch(/^\* Balanced +cost 2, gain 20\.\d+ ± 0\.\d+, the mean of/m);
  const [header, first] = linesOf(await exported('front.csv', '--format', 'front'));
  expect(header).toBe('cost,gain,evaluation,balanced,samples,standardError.cost,standardError.gain,n');
  expect(first).toMatch(/^1,10\.\d+,\d+,0,\d+,0,0\.\d+,1$/);
});

test('names that clash stay apart, and text stays text', async () => {
  const { exported } = await ran(`import { choice, integer } from 'pbil-lab';
    export const variables = { cost: integer(1, 2), 'cost (input)': choice(['@a', 'b']) };
    export const goal = { cost: 'min', evaluation: 'min', '=a,b': 'max' };
    export const fitness = (x) => ({ cost: x.cost, evaluation: -x.cost, '=a,b': Number(x['cost (input)'] !== 'b') });`);
  const [header, first] = linesOf(await exported('front.csv', '--format', 'front'));
  expect(header).toBe(
    `cost,evaluation (objective),"'=a,b",evaluation,balanced,cost (input) (input),cost (input)`,
  );
  expect(first).toMatch(/^1,-1,1,\d+,[01],1,'@a$/);
});

test.each([
  ["goal = 'max', fitness = (x) => x[0]", 'has one objective'],
  ["goal = { a: 'max', b: 'min' }, fitness = () => ({ violation: 1 })", 'no feasible solution'],
])('with %s there is no front to export', async (members, reason) => {
  const { stdout, exported } = await ran(`export const bits = 2, ${members};`);
  expect(stdout).not.toMatch(/^Front/m);
  expect(await exported('front.csv', '--format', 'front')).toEqual({
    status: 2,
    stderr: expect.stringContaining(reason),
    text: '',
  });
});
