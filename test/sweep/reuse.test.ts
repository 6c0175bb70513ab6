import { cpSync, existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportSweep, readSweep } from '../../dist/node.cjs';
import { findDisagreement } from '../../src/node/sweep/witnesses.js';
import { Random } from '../../src/space/random.js';
import { PATIENTLY, workspace } from '../support/workspace.js';

/** `body` is the fitness, of `ones` and of `K` from the environment. */
const source = (body, more = '', k = 'process.env.K') => `import * as fs from 'node:fs';
const K = Number(${k} ?? 1), count = (x) => x.reduce((a, b) => a + b, 0);
export const bits = 20, goal = 'max', options = { algorithm: 'rls', maxEvaluations: 300 }, sweep = { trials: 4 };
export function fitness(x) { const ones = count(x); ${body} }
${more}`;

/** Not read by name, so only scores can show that it changed. */
const UNSEEN_K = '({ ...process.env }).K';

function sweeper(text) {
  const space = workspace({ 'f.ts': text });
  const sweep = (K, ...flags) =>
    space.start(['sweep', 'f.ts', '--json', '--jobs', '1', ...flags], { K: String(K) }).ended;
  return { ...space, sweep };
}

test('another environment gets a folder of its own, and each is found again', async () => {
  const { sweep, start } = sweeper(source('return K * ones;'));
  const results: any[] = [];
  for (const K of [1, 100, 1, 100]) results.push((await sweep(K)).json);
  expect(results.map(({ cells, reused }) => [cells[0].meanBest, reused])).toEqual([
    [20, 0],
    [2000, 0],
    [20, 4],
    [2000, 4],
  ]);

  const fresh = (await sweep(1, '--fresh')).json;
  expect([fresh.reused, results.some(({ folder }) => folder === fresh.folder)]).toEqual([0, false]);
  expect((await sweep(1)).json.folder).toBe(fresh.folder);
  expect((await start(['sweep', 'f.ts'], { K: '1' }).ended).stdout).toContain('Reused 4 of 4 trials');
  expect(await sweep(1, '--fresh', '--out', fresh.folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already holds'),
  });
});

test('a sweep run again shows its further trials, and words its one comparison', async () => {
  const { pbil } = sweeper(
    source('return 0;').replace('trials: 4', 'trials: 2, grid: { maxEvaluations: [8, 9] }'),
  );
  const sweep = (...flags) => pbil('sweep', 'f.ts', '--jobs', '1', ...flags);
  expect((await sweep('--trials', '5')).stderr).not.toContain('The folder holds');
  expect((await sweep('--json')).json.reused).toBe(10);
  expect((await sweep('--json')).json.reused).toBe(10);
  const { stdout, stderr } = await sweep('--trials', '2');
  expect(stderr).toContain('The folder holds up to 5 trials a cell. Sweep with --trials 5');
  expect(stdout).toContain('The one comparison shows no clear difference');
});

test('further trials give way to a new number in the file, and to a new cell', async () => {
  const text = source('return 0;').replace('trials: 4', 'trials: 2, grid: { maxEvaluations: [8, 9] }');
  const { pbil, write } = sweeper(text);
  const sweep = async (...flags) => (await pbil('sweep', 'f.ts', '--jobs', '1', '--json', ...flags)).json;
  await sweep('--trials', '5');
  write('f.ts', text.replace('trials: 2', 'trials: 3'));
  expect((await sweep()).reused).toBe(6);
  await sweep('--trials', '5');
  write('f.ts', text.replace('trials: 2', 'trials: 3').replace('[8, 9]', '[8, 9, 10]'));
  expect((await sweep()).reused).toBe(6);
});

test.each([
  ['only away from the optimum', 'return 20 - K * (20 - ones);'],
  ['only at the optimum', 'return ones === 20 ? 20 * K : ones;'],
])('a shard is refused when the scores differ %s', async (_where, body) => {
  const { sweep } = sweeper(source(body));
  await sweep(1, '--out', 'out', '--shard', '0/2');
  expect(await sweep(2, '--out', 'out', '--shard', '1/2', '--accept-changes')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/another problem \(a string .*never mixed/),
  });
});

test.each([
  ['plain', 'return K * ones;', ''],
  ['constrained', 'return K * ones;', 'export const violation = (x) => count(x) - 3;'],
  ['noisy', 'return K * ones + Math.random();', 'export const noisy = true;'],
  ['unrepeatably noisy', 'return K * ones + crypto.getRandomValues(new Uint8Array(1))[0] / 256;', ''],
])('merge joins the shards of a %s problem, and leaves out those of another', async (_kind, body, more) => {
  const { sweep, pbil, path } = sweeper(source(body, more, UNSEEN_K));
  await Promise.all([1, 1, 3].map((K, index) => sweep(K, '--out', `out${index}`, '--shard', `${index}/3`)));
  for (const other of ['out1', 'out2']) cpSync(path(other), path('out0'), { recursive: true, force: false });
  expect(await pbil('merge', 'out0', '--json')).toMatchObject({
    status: 1,
    json: { missing: 1, mismatches: [expect.stringMatching(/shard-2-of-3.*another problem/)] },
  });
  expect((await sweep(1, '--out', 'out0')).json).toMatchObject({ reused: 3, missing: 0 });
});

test('noisy witnesses of one problem agree, and those of a shifted one do not', () => {
  const random = new Random(1);
  const witness = (mean) => [
    {
      bits: '1',
      violation: [0],
      fitness: Array.from({ length: 12 }, () => mean - Math.log(random.uniform())),
    },
  ];
  const alarms = (shift) =>
    Array.from({ length: 2000 }, () => findDisagreement(witness(0), witness(shift))).filter(Boolean).length;
  expect([alarms(0), alarms(12)]).toEqual([0, 2000]);
});

test('after an edit that scores the same, a sweep goes on when asked, and is then found unasked', async () => {
  const { sweep, write, path } = sweeper(source('return ones;'));
  const { folder } = (await sweep(1, '--shard', '0/2')).json;
  write('f.ts', source('return ones; /* edited */'));
  expect(await sweep(1, '--out', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--accept-changes'),
  });
  expect(await sweep(1, '--shard', '0/4')).toMatchObject({
    stderr: expect.stringContaining('--accept-changes'),
    json: { reused: 0 },
  });
  expect((await sweep(1, '--accept-changes')).json).toMatchObject({ folder, reused: 2, missing: 0 });
  expect((await sweep(1)).json).toMatchObject({ folder, reused: 4 });
  expect((await readSweep(folder)).plan).toMatchObject({
    source: readFileSync(path('f.ts'), 'utf8'),
    earlier: [{ source: source('return ones;') }],
  });
  expect((await sweep(1, '--out', folder, '--seed', '1', '--accept-changes')).stderr).toContain(
    'other settings',
  );
});

test('failed trials run again, and the latest result counts', async () => {
  const { sweep, pbil } = sweeper(
    source('if (K > 1) throw new Error(`try ${K}`); return ones;', '', UNSEEN_K),
  );
  for (const K of [2, 3])
    expect(await sweep(K, '--out', 'out')).toMatchObject({ status: 1, json: { reused: 0 } });
  expect((await pbil('merge', 'out')).stderr.match(/try \d/g)).toEqual(Array(4).fill('try 3'));
  await sweep(1, '--out', 'out');
  expect(await pbil('merge', 'out', '--json')).toMatchObject({
    status: 0,
    json: { cells: [{ trials: 4, failures: 0 }] },
  });
  expect(await sweep(2, '--out', 'out')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cannot be reused.*try 2/),
  });
});

test.skipIf(process.platform === 'win32')(
  'a signal that reaches a called program first stores no failure',
  async () => {
    const { start, path } = workspace({
      'f.ts': `import { execSync } from 'node:child_process';
      let calls = 0;
      export const bits = 20, goal = 'max', sweep = { trials: 1 };
      export const fitness = () => (++calls > 20 && execSync('echo $$ > pid; exec sleep 60'), 1);`,
    });
    const { child, ended } = start(['sweep', 'f.ts', '--out', 'out']);
    const pid = () => (existsSync(path('pid')) ? Number(readFileSync(path('pid'), 'utf8')) : 0);
    await expect.poll(pid, PATIENTLY).toBeGreaterThan(0);
    process.kill(pid(), 'SIGTERM');
    await new Promise((resolve) => setTimeout(resolve, 50));
    child.kill('SIGTERM');
    expect((await ended).status).toBe(130);
    expect(readdirSync(path('out'))).toEqual(['sweep.pbil.json']);
  },
);

test('a cache that is warm, and so is only read, does not stand in the way of reuse', async () => {
  const { sweep } = sweeper(
    source(
      "if (!known.has(x.join(''))) fs.appendFileSync('cache', x.join('') + ' '); return ones;",
      "const known = new Set(fs.existsSync('cache') ? fs.readFileSync('cache', 'utf8').split(' ') : []);",
    ),
  );
  const results: any[] = [];
  for (const flags of [['--shard', '0/2'], [], []]) results.push((await sweep(1, ...flags)).json);
  expect(results.map(({ reused }) => reused)).toEqual([0, 2, 4]);
});

test('a sweep that keeps a cache is reused, and one whose data changes under it stops', async () => {
  const cached = sweeper(
    source("fs.appendFileSync('cache', 'x'); return ones;", "fs.readFileSync('cache');"),
  );
  cached.write('cache', 'x');
  expect(await cached.sweep(1)).toMatchObject({ status: 0, json: { missing: 0 } });
  expect((await cached.sweep(1)).json.reused).toBe(4);

  // Through a link, the write looks like one from outside.
  const rewrite = "if (ones === 20) fs.writeFileSync('link', '22'); return weight * ones;";
  const changing = sweeper(source(rewrite, "const weight = Number(fs.readFileSync('data', 'utf8'));"));
  changing.write('data', '1');
  linkSync(changing.path('data'), changing.path('link'));
  expect(await changing.sweep(1, '--accept-changes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('./data changed during the sweep'),
    json: { missing: 3 },
  });
  expect((await readSweep((await changing.sweep(1)).json.folder)).trials[0].best.fitness).toBe(440);
});

/** Only one string reads the bonus, and no best string or witness shows it. */
const RARELY = (read, more = '') => `import * as fs from 'node:fs';
export const bits = 12, goal = 'max', options = { algorithm: 'rls', maxEvaluations: 60, initial: 0.9 }, sweep = { trials: 2 };
export function fitness(x) {
  const ones = x.reduce((a, b) => a + b);
  ${more}
  return ones === 11 ? ones + Number(${read}) / 100 : ones;
}`;

test.each([
  ['a file read in a call', "fs.readFileSync('in/bonus')", '', './in/bonus', []],
  ['the same on threads', "fs.readFileSync('in/bonus')", '', './in/bonus', ['--workers', '2']],
  [
    'a file named like an output',
    "fs.readFileSync('in/bonus')",
    "fs.writeFileSync('bonus', '');",
    './in/bonus',
    [],
  ],
  ['a variable read in a call', 'process.env.K', '', '$K', ['--evaluation-timeout', '20']],
])('a sweep and a run notice a change of %s, and name it', async (_kind, read, more, name, flags) => {
  const { sweep, start, write } = sweeper(RARELY(read, more));
  const pbil = (K, ...args) => start(args, { K }).ended;
  write('in/bonus', '1');
  await Promise.all([
    sweep(1, ...flags),
    pbil('1', 'run', 'f.ts', '--seed', '1', '--log', 'r.jsonl', ...flags),
  ]);
  write('in/bonus', '2');
  const [swept, resumed] = await Promise.all([
    sweep(2, ...flags),
    pbil('2', 'resume', 'r.jsonl', '--max-evaluations', '99'),
  ]);
  expect([swept.json.reused, resumed.status]).toEqual([0, 2]);
  for (const { stderr } of [swept, resumed]) expect(stderr).toContain(`${name} changed`);
});

test('a file that appears is a change, and a project that moves is none', async () => {
  const { sweep, write, folder } = sweeper(
    source('return ones;', "if (fs.existsSync('extra')) fs.readFileSync('extra');"),
  );
  await sweep(1);
  write('extra', '');
  expect(await sweep(1)).toMatchObject({
    json: { reused: 0 },
    stderr: expect.stringContaining('./extra changed'),
  });
  const moved = sweeper('');
  cpSync(folder, moved.folder, { recursive: true });
  expect((await moved.sweep(1)).json.reused).toBe(4);
});

test("a program's output and the variables that it inherits are no inputs, and no value is stored", async () => {
  const { start, path } = workspace({
    'f.ts': `import { execSync } from 'node:child_process';
      import { readFileSync } from 'node:fs';
      console.log(process.env.SITE.length);
      export const bits = 9, goal = 'max', options = { maxEvaluations: 3 }, sweep = { trials: 2 };
      export const fitness = (x) => (execSync('echo ' + x.join('') + ' > out', { env: { ...process.env } }), parseInt(readFileSync('out', 'utf8'), 2));`,
  });
  const sweep = (JOB) =>
    start(['sweep', 'f.ts', '--json', '--jobs', '1', '--out', 'o'], { JOB, SITE: 'quayside' }).ended;
  expect([(await sweep('1')).json.missing, (await sweep('2')).json.reused]).toEqual([0, 2]);
  const { plan } = await readSweep(path('o'));
  expect(plan.inputs).toEqual({ $SITE: expect.stringMatching(/^[\da-f]{20}$/), './out': 'written' });
});

test('another limit is another problem, even if every stored string stays feasible', async () => {
  const { sweep } = sweeper(source('return -ones;', 'export const violation = (x) => count(x) - 20 * K;'));
  await sweep(1, '--out', 'out');
  expect(await sweep(2, '--out', 'out', '--accept-changes')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/whose violation was.*\$K changed/),
  });
});

test('accepted changes are marked in the table and in every export', async () => {
  const file = (more) => `import { readFileSync } from 'node:fs';
    readFileSync('data');
    export const bits = 8, goal = 'max', options = { maxEvaluations: 9 }, fitness = (x) => x[0]; ${more}
    export const sweep = { trials: 1, problems: { a: { bits, goal, fitness }, b: { bits, goal, fitness } }, grid: { algorithm: ['rls', 'random'] } };`;
  const { sweep, write, path, pbil } = sweeper(file(''));
  write('data', '1');
  expect((await sweep(1, '--out', 'out')).json.acceptedChanges).toBeUndefined();
  write('f.ts', file('// edited'));
  const mark = 'Changes to the code were accepted: 4 trials ran before the latest change.';
  expect((await sweep(1, '--out', 'out', '--trials', '2', '--accept-changes')).json.acceptedChanges).toBe(
    mark,
  );
  expect((await pbil('merge', 'out')).stdout).toContain(mark);

  const results = await readSweep(path('out'));
  for (const format of ['csv', 'trials', 'markdown', 'latex', 'ranks', 'ecdf']) {
    await exportSweep(results, format, path(format));
    expect(readFileSync(path(format), 'utf8'), format).toContain(mark);
  }
  expect(readFileSync(path('trials'), 'utf8').split(mark)).toHaveLength(1 + 4);
  await exportSweep(results, 'ioh', path('ioh'));
  const described = readdirSync(path('ioh'), { recursive: true }).find((name) =>
    /IOH.*\.json$/.test(String(name)),
  );
  expect(readFileSync(path(`ioh/${described}`), 'utf8')).toContain(mark);
  await pbil('export', 'out', '--out', 'chart.svg');
  expect(readFileSync(path('chart.svg'), 'utf8')).toContain('before accepted changes');
});

test('a scratch file named at random while loading stops parallel work, and one of its own does not', async () => {
  const file = (name) => `import * as fs from 'node:fs';
    const weight = 1 + Math.random(), scratch = 'tmp-' + ${name};
    export const bits = 9, goal = 'max', options = { maxEvaluations: 40, algorithm: 'pbil' }, sweep = { trials: 2 };
    export const fitness = (x) => (fs.writeFileSync('last', ''), fs.writeFileSync(scratch, x.join('')), weight * fs.readFileSync(scratch).length);`;
  const { pbil, path } = workspace({
    'shared.ts': file('Math.random()'),
    'own.ts': file('crypto.randomUUID()'),
  });
  for (const args of [
    ['sweep', 'shared.ts', '--jobs', '2'],
    ['sweep', 'shared.ts', '--jobs', '1', '--shard', '0/2'],
    ['run', 'shared.ts', '--workers', '2', '--no-log'],
  ])
    expect(await pbil(...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/tmp-0\.\d+.*Math\.random/),
    });
  expect(existsSync(path('pbil-runs'))).toBe(false);
  const means: number[] = [];
  for (const [name, jobs] of [
    ['shared.ts', '1'],
    ['own.ts', '2'],
  ])
    means.push((await pbil('sweep', name, '--jobs', jobs, '--json')).json.cells[0].meanBest);
  expect(means).toEqual([means[0], means[0]]);
  expect(means[0]).toBeGreaterThan(9);
});
