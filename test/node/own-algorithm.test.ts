import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { PATIENTLY, workspace } from '../support/workspace.js';

/** The genetic algorithm of the template, whose state is a Map, on a problem of our own. */
const GENETIC = readFileSync('media/templates/algorithm.ts', 'utf8').split('export const bits')[0];
const source = (more = '', body = '') => `${GENETIC}
export const bits = 60, goal = 'minimize';
export const options = { algorithm: 'genetic', params: { size: 5 }, seed: 3, maxEvaluations: 400 };
export const violation = (x) => Math.max(0, x.reduce((a, b) => a + b, 0) - 32);
export function fitness(x) { ${body} return x.reduce((sum, bit, i) => sum + bit * Math.sin(i), 0); }
${more}`;

test('a run that is killed resumes to the result of an unbroken one', async () => {
  // Calls this slow each get a checkpoint.
  const slow = `if (({ ...process.env }).SLOW) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
  if (++calls === 33) writeFileSync('called', '');`;
  const { start, pbil, path } = workspace({
    'f.ts': source("import { writeFileSync } from 'node:fs';\nlet calls = 0;", slow),
  });
  const killed = start(['run', 'f.ts', '--log', 'run.pbil.jsonl'], { SLOW: '1' });
  const saved = () => existsSync(path('called'));
  await vi.waitFor(() => expect(saved()).toBe(true), PATIENTLY);
  killed.child.kill('SIGKILL');
  await killed.ended;

  const resumed = await pbil('resume', 'run.pbil.jsonl', '--json');
  const unbroken = await pbil('run', 'f.ts', '--json', '--no-log', '--workers', '2');
  const outcome = ({ json: { best, generations, evaluations, probabilities } }) => ({
    best,
    generations,
    evaluations,
    probabilities,
  });
  const records = readFileSync(path('run.pbil.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(records.find(({ type }) => type === 'resume').evaluations).toBeGreaterThan(0);
  expect(resumed.json.evaluations).toBe(400);
  expect(outcome(resumed)).toEqual(outcome(unbroken));
});

test('a sweep over params runs in shards, is compared, and exports in every format', async () => {
  const sweep =
    "export const sweep = { trials: 3, grid: { 'params.size': [3, 7], 'params.style': [{ a: 1 }, { a: null }] } };";
  const { pbil, path } = workspace({ 'f.ts': source(sweep).replace('params: {', 'params: { style,') });
  const run = (out, ...flags) => pbil('sweep', 'f.ts', '--json', '--jobs', '1', '--out', out, ...flags);
  for (const shard of ['0/2', '1/2'])
    expect(await run('split', '--shard', shard)).toMatchObject({ status: 0 });
  const merged = await pbil('merge', 'split', '--json');
  const means = ({ json }) => json.cells.map(({ meanBest }) => meanBest);
  expect(means(merged)).toEqual(means(await run('whole')));
  expect(new Set(means(merged)).size).toBe(4);
  expect((await pbil('merge', 'split')).stdout).toMatch(/of 6 comparisons/);

  const formats = ['csv', 'trials', 'markdown', 'latex', 'ioh'];
  for (const exported of await Promise.all(
    formats.map((format) => pbil('export', 'split', '--format', format, '--out', format)),
  ))
    expect(exported).toMatchObject({ status: 0 });
  const read = (name) => readFileSync(path(name), 'utf8');
  for (const format of ['csv', 'trials'])
    expect(read(format)).toMatch(/,params\.size,params\.style\n.*,genetic,.*,3,"{""a"":1}"\n/);
  for (const format of ['markdown', 'latex']) expect(read(format)).toMatch(/params\.size=7/);
  const described = readdirSync(path('ioh'))
    .filter((name) => !name.startsWith('.'))
    .map((name) => `ioh/${name}/${readdirSync(path(`ioh/${name}`)).find((file) => file.endsWith('.json'))}`)
    .map((file) => JSON.parse(read(file)));
  expect(described).toHaveLength(4);
  expect(described[3].algorithm.name).toBe('params.size=7, params.style={"a":null}');
  expect(described[3].experiment_attributes).toContainEqual({ params_size: '7' });
});

test('the analysis says that pbil stands in for it', async () => {
  const analysis = await workspace({ 'f.ts': source() }).pbil('analyze', 'f.ts');
  expect(analysis).toMatchObject({ status: 0, stderr: expect.stringContaining('stands in for genetic') });
});

test('a state that cannot be stored is named, and costs neither the run nor its exact resumption', async () => {
  const { pbil } = workspace({
    'f.ts': `export const bits = 30, goal = 'maximize', fitness = (x) => parseInt(x.join(''), 2);
    export const options = { algorithm: 'blind', seed: 1 };
    export const algorithms = { blind: ({ bits, random }) => ({
      ask: () => [Array.from({ length: bits }, () => Number(random() < 0.5))],
      tell() {}, save: () => new Blob([]), restore() {},
    }) };`,
  });
  expect(await pbil('run', 'f.ts', '--max-evaluations', '5', '--log', 'log')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('state cannot be saved'),
  });
  const { best, top } = (await pbil('run', 'f.ts', '--max-evaluations', '50', '--json', '--no-log')).json;
  const { json } = await pbil('resume', 'log', '--max-evaluations', '50', '--json');
  expect(json).toMatchObject({ evaluations: 50, best, top });
});
