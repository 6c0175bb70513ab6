import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { estimateSweep, readLog, readSweep, sweepFile } from '../../dist/node.cjs';
import { ONE_MAX_FILE } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

const timeless = ({ trials }) => trials.map((trial) => ({ ...trial, seconds: 0 }));

/** `rare` shows in no score that a check would see. */
const suite = ({ names = ['a', 'b'], trials = 2, more = '', rare = 1, step = 1 } = {}) => `
import { appendFileSync, readFileSync } from 'node:fs';
const rare = ${rare};
function make(name) {
  appendFileSync('built', name);
  const weight = Number(readFileSync(name + '.txt', 'utf8'));
  return { bits: 40, fitness: (x) => (x.includes(1) ? weight * x.reduce((sum, bit) => sum + bit, 0) : rare) };
}
export const goal = 'max', options = { maxEvaluations: 60 };
export const algorithms = {
  mine: ({ bits, random }) => ({ ask: () => [Array.from({ length: bits }, () => +(random() < 0.5 / ${step}))], tell() {} }),
};
export const sweep = {
  trials: ${trials},
  problems: Object.fromEntries(${JSON.stringify(names)}.map((name) => [name, () => make(name)])),
  configurations: { ${more} mine: { algorithm: 'mine' } },
};`;
const DATA = { 'a.txt': '1', 'b.txt': '2', 'c.txt': '3' };

test('problems may differ in everything, and each trial is the run that its seed gives', async () => {
  const { pbil, path } = workspace({
    'f.ts': `import { permutation } from 'pbil-lab';
      import { pbo } from 'pbil-lab/problems';
      const ones = (x) => x.reduce((a, b) => a + b, 0);
      const drawn = () => { const w = Math.random(); return { bits: 4, goal: 'max', fitness: () => w }; };
      export const options = { maxEvaluations: 300, algorithm: 'rls' };
      export const sweep = { trials: 2, problems: {
        F1: pbo(1, 9),
        few: async () => ({ bits: 12, goal: 'min', target: 3, fitness: ones, violation: (x) => 3 - ones(x) }),
        order: { variables: { p: permutation(4) }, goal: 'min', fitness: ({ p }) => p.indexOf(2), options: { maxEvaluations: 90 } },
        x: drawn, y: drawn } };`,
  });
  const { json } = await pbil('sweep', 'f.ts', '--json');
  expect(json.cells.slice(0, 3)).toMatchObject([
    { problem: 'F1', bits: 9, successes: 2, meanBest: 9 },
    { problem: 'few', bits: 12, successes: 2, meanBest: 3 },
    { problem: 'order', meanBest: 0, options: { maxEvaluations: 90, algorithm: 'rls' } },
  ]);
  expect(json.cells[3].meanBest).not.toBe(json.cells[4].meanBest);

  const { seed, best } = (await readSweep(json.folder)).trials.at(-1);
  const run = await pbil(
    'run',
    'f.ts',
    '--problem',
    'y',
    '--seed',
    `${seed}`,
    '--log',
    'y.pbil.jsonl',
    '--json',
  );
  expect(run.json.best).toEqual(best);
  expect((await readLog(path('y.pbil.jsonl'))).start.problem).toBe('y');
  expect(await pbil('run', 'f.ts')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/'F1', 'few'.*--problem/),
  });
});

test.each([[[]], [['--out', 'out']]])('a sweep grows and shrinks in its folder, with %j', async (flags) => {
  const { pbil, write, path } = workspace(DATA);
  const sweep = async (changes, ...more) => {
    write('f.ts', suite(changes));
    return (await pbil('sweep', 'f.ts', '--json', '--jobs', '1', ...flags, ...more)).json;
  };
  const { folder } = await sweep({});
  const grown = { names: ['c', 'a', 'b'], trials: 3, more: "rls: { algorithm: 'rls' }," };
  write('built', '');
  expect(await sweep({ names: ['c', 'a', 'b'] }, '--accept-changes')).toMatchObject({
    folder,
    reused: 4,
    missing: 0,
  });
  // Once to design, once to score, twice for the trials of c, and once to score stored strings.
  expect(readFileSync(path('built'), 'utf8')).toBe('cab' + 'cab' + 'ab' + 'cc');
  expect(await sweep({ names: ['c', 'a', 'b'] }, '--problem', 'b', '--trials', '1')).toMatchObject({
    folder,
    reused: 1,
    mismatches: [],
    cells: [{ problem: 'b', trials: 1 }],
  });
  expect(await sweep(grown)).toMatchObject({ folder, reused: 6, missing: 0, mismatches: [] });
  const whole = await sweepFile({ file: path('f.ts'), out: { path: path('whole') }, jobs: 1 });
  expect(timeless(await readSweep(folder))).toEqual(timeless(whole));
});

test('cells that are replaced, or given other options, leave the rest in the same folder', async () => {
  const { pbil, write } = workspace();
  const sweep = async (configurations, ...flags) => {
    write(
      'f.ts',
      `${ONE_MAX_FILE} export const options = { maxEvaluations: 20 }, sweep = { trials: 1, configurations: { ${configurations} } };`,
    );
    return (await pbil('sweep', 'f.ts', '--json', '--jobs', '1', ...flags)).json;
  };
  const { folder } = await sweep('a: {}');
  expect(await sweep('b: {}', '--out', folder)).toMatchObject({ folder, reused: 0, mismatches: [] });
  expect((await sweep('a: {}, b: { margin: 0 }', '--out', folder)).failure.message).toContain(
    "settings for 'b'",
  );
  expect(await sweep('a: {}, b: { margin: 0 }')).toMatchObject({ folder, reused: 1 });
  expect(await sweep('b: {}, a: {}')).toMatchObject({ folder, reused: 2 });
});

test('problems that use files and programs keep their trials when an added one is accepted', async () => {
  const file = (more = '', code = '') => `import * as fs from 'node:fs';
    import { program } from 'pbil-lab/node';
    ${code}
    export const bits = 4, goal = 'max', options = { maxEvaluations: 5 };
    export const sweep = { trials: 1, problems: { ${more}
      file: { fitness: () => fs.readFileSync('a.txt').length },
      served: () => ({ fitness: program(process.execPath, ['-e', 'process.stdin.on("data", () => console.log(1))']) }) } };`;
  const { pbil, write } = workspace({ ...DATA, 'f.ts': file() });
  await pbil('sweep', 'f.ts', '--jobs', '1');
  write('f.ts', file('added: { fitness: (x) => x[0] * b },', "const b = Number(fs.readFileSync('b.txt'));"));
  expect((await pbil('sweep', 'f.ts', '--json', '--jobs', '1', '--accept-changes')).json).toMatchObject({
    reused: 2,
    missing: 0,
  });
});

test('a change that no score shows is not hidden by growing at the same time', async () => {
  const { pbil, write } = workspace({ ...DATA, 'f.ts': suite() });
  const sweep = (changes, ...flags) => {
    write('f.ts', suite(changes));
    return pbil('sweep', 'f.ts', '--json', '--jobs', '1', ...flags);
  };
  const { folder } = (await sweep({})).json;
  for (const change of [{ rare: 2 }, { step: 2 }])
    expect((await sweep({ trials: 3, ...change }, '--out', folder)).stderr).toContain(
      'before the code changed',
    );

  await sweep({}, '--problem', 'a');
  write('b.txt', '5');
  expect((await sweep({}, '--out', folder, '--accept-changes')).stderr).toContain("another problem (in 'b',");
  expect((await sweep({})).json).toMatchObject({ reused: 0, missing: 0 });
});

test('shards of two sizes of one sweep, at once in one folder or apart, lose nothing', async () => {
  const { pbil, path } = workspace({ ...DATA, 'f.ts': suite() });
  const sweep = (out, ...flags) => pbil('sweep', 'f.ts', '--json', '--jobs', '1', '--out', out, ...flags);
  await Promise.all([
    sweep('out', '--problem', 'b', '--trials', '1'),
    sweep('out', '--trials', '4', '--shard', '1/2'),
    sweep('apart', '--trials', '4', '--shard', '0/2', '--problem', 'a'),
  ]);
  cpSync(path('apart'), path('out'), { recursive: true, force: false });
  expect((await sweep('out', '--trials', '4')).json).toMatchObject({ reused: 7, missing: 0, mismatches: [] });
});

test('a plain file gets a comparison of the algorithms that apply, whose cost comes first', async () => {
  const { pbil, path, folder } = workspace({
    'f.ts': `import { integer } from 'pbil-lab';
      export const variables = { n: integer(0, 9) }, goal = 'max', target = 9, fitness = ({ n }) => n;
      export const options = { learningRate: 0.2 };
      export const algorithms = { mine: ({ bits, random }) => ({ ask: () => [Array.from({ length: bits }, () => +(random() < 0.5))], tell() {} }) };`,
  });
  const cost = await estimateSweep({ file: path('f.ts'), fallback: 'algorithms' });
  expect(cost).toEqual({ cells: 10, trials: 100, evaluations: 100_000, seconds: expect.any(Number) });
  expect(readdirSync(folder)).toEqual(['f.ts']);
  await expect(sweepFile({ file: path('f.ts'), out: { parent: folder } })).rejects.toThrow(
    'exports no sweep',
  );

  const { json, stderr } = await pbil('sweep', 'f.ts', '--json', '--trials', '2');
  expect(stderr).toMatch(/10 cells, 20 trials: up to 20,000 evaluations, about \d+ s/);
  expect(json.cells.map(({ name }) => name).join()).toBe(
    'mine,auto,pbil,cga,umda,cma,rls,one-plus-one,annealing,random',
  );
  expect(json.cells.slice(2, 4).map(({ options }) => options.learningRate)).toEqual([0.2, 0.1]);
});

test('trials share the parsing of an instance file, and nothing that they can change', async () => {
  const { pbil } = workspace({
    'k.txt': '2 5\n3 1\n4 1\n',
    'g.txt': '2 1\n1 2 3\n',
    'f.ts': `import { readFileSync } from 'node:fs';
      import { readGset, readKnapsack, readQubo } from 'pbil-lab/problems';
      const bag = readKnapsack(readFileSync('k.txt')), text = readFileSync('g.txt', 'utf8');
      if ((globalThis.first ??= bag.fitness) !== bag.fitness) throw new Error('parsed again');
      bag.labels[0] += '!', bag.benchmark.name += '!';
      if (bag.labels[0] + bag.benchmark.name !== 'item 1!Knapsack!') throw new Error('shared');
      const problems = { bag, cut: readGset(text), named: readGset(text, 'G'), form: readQubo(text) };
      export const sweep = { trials: 2, problems };`,
  });
  const { json } = await pbil('sweep', 'f.ts', '--json', '--jobs', '1');
  expect(json.cells.map(({ meanBest }) => meanBest)).toEqual([7, 3, 3, 0]);
});

test('the stated cost counts that each trial starts its program', async () => {
  const { path } = workspace({
    'serve.cjs': `setTimeout(() => require('readline').createInterface(process.stdin).on('line', () => console.log(1)), 300);`,
    'f.ts': `import { program } from 'pbil-lab/node';
      export const bits = 20, goal = 'max', fitness = program(process.execPath, [__dirname + '/serve.cjs']);
      export const options = { algorithm: 'rls', maxEvaluations: 5 }, sweep = { trials: 100 };`,
  });
  const { seconds } = await estimateSweep({ file: path('f.ts'), jobs: 1 });
  expect(seconds).toBeGreaterThan(100 * 0.25);
});

test('a cost is stated although some calls hang until their timeout', async () => {
  const { path } = workspace({
    'f.ts': `let calls = 0;
      export const bits = 20, goal = 'max', fitness = (x) => { if (calls++ === 2) for (;;); return x[0]; };
      export const options = { algorithm: 'rls', maxEvaluations: 9, onFailure: 'skip', evaluationTimeout: 0.1 };
      export const sweep = { trials: 2 };`,
  });
  expect((await estimateSweep({ file: path('f.ts') })).seconds).toBeGreaterThan(0);
});

test("an edit of a program's script is an edit of the problem, and a file that it writes is none", async () => {
  const script = (rare) => `require('readline').createInterface(process.stdin).on('line', (line) => {
    require('fs').appendFileSync(process.argv[2], '.');
    console.log(JSON.parse(line).filter(Boolean).length || ${rare});
  });`;
  const { pbil, write } = workspace({
    'serve.cjs': script(1),
    'calls.log': '.',
    'f.ts': `import { program } from 'pbil-lab/node';
      export const bits = 40, goal = 'max', fitness = program(process.execPath, ['serve.cjs', 'calls.log']);
      export const options = { algorithm: 'rls', maxEvaluations: 5 }, sweep = { trials: 1 };`,
  });
  const reused = async () => (await pbil('sweep', 'f.ts', '--json', '--jobs', '1')).json.reused;
  expect([await reused(), await reused()]).toEqual([0, 1]);
  write('serve.cjs', script(2));
  expect(await reused()).toBe(0);
});
