import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLog, runFile } from '../../dist/node.cjs';
import { describeHoldingCost } from '../../src/format/hold.js';
import { resultOf } from '../../src/format/result.js';
import { recordedEvaluations } from '../../src/records/evaluations.js';
import { frontAt, membersOf } from '../../src/records/fronts.js';
import { formatBits } from '../../src/space/bits.js';
import { bruteFront } from '../support/fronts.js';
import { PATIENTLY, workspace } from '../support/workspace.js';

const GOAL = { value: 'maximize', weight: 'minimize' };
const SCORE = `const total = (x, step) => x.reduce((sum, bit, i) => sum + bit * (1 + ((i * step) % 11)), 0);
const score = (x) => ({ value: total(x, 7), weight: total(x, 5) });`;

/** `before` runs in each call. Variables that are read from a copy are no inputs of the run. */
const fileWith = (before = '') => `import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
export const bits = 20, goal = ${JSON.stringify(GOAL)};
export const options = { seed: 1, algorithm: 'random', maxEvaluations: 150 };
const { HANG } = { ...process.env }, cell = new Int32Array(new SharedArrayBuffer(4));
let calls = 0;
${SCORE}
export function fitness(x) {
  calls++;
  ${before}
  return score(x);
}`;

const bitsOf = (front) => front.map(({ bits }) => bits).sort();
const frontOf = async (source, options = {}) =>
  (await runFile({ file: workspace({ 'f.ts': source }).path('f.ts'), options })).front;

/** The front must be that of the evaluations in the log, and hold the best. */
async function expectWholeFront(log: string, count: number) {
  const state = await readLog(log);
  const calls = Array.from(recordedEvaluations(state), ({ bits, objectives = [] }) => ({
    bits: formatBits(bits),
    objectives: { value: objectives[0], weight: objectives[1] },
  }));
  const { front, best } = resultOf(state);
  expect(calls.length).toBeGreaterThanOrEqual(count);
  expect(bitsOf(front)).toEqual(bitsOf(bruteFront(calls.slice(0, count), GOAL)));
  expect(front).toContainEqual(best);
}

test.each([
  ['SIGKILL', 'for (;;);'],
  ['SIGINT', 'for (;;);'],
  ['SIGINT', `execSync(JSON.stringify(process.execPath) + ' -e "setTimeout(() => {}, 20000)"');`],
] as const)('after %s in %s a run has its front, and resumes to the unbroken one', async (signal, hang) => {
  const source = fileWith(`if (HANG) Atomics.wait(cell, 0, 0, 60);
  if (HANG && calls === 16) { Atomics.wait(cell, 0, 0, 300); writeFileSync(HANG, ''); ${hang} }`);
  const { start, path, pbil } = workspace({ 'f.ts': source });
  const { child, ended } = start(['run', 'f.ts', '--log', 'run.jsonl'], { HANG: path('hangs') });
  await expect.poll(() => existsSync(path('hangs')), PATIENTLY).toBe(true);
  child.kill(signal);
  await ended;
  await expectWholeFront(path('run.jsonl'), 15);
  expect((await pbil('resume', 'run.jsonl', '--json')).json.front).toEqual(await frontOf(source));
  await expectWholeFront(path('run.jsonl'), 150);
});

test('workers, a timeout and a program give the same front', async () => {
  const served = `${SCORE}
require('node:readline').createInterface(process.stdin).on('line', (line) => console.log(JSON.stringify(score(JSON.parse(line)))));`;
  const calling = `import { program } from 'pbil-lab/node';
${fileWith().replace('export function fitness', 'function unused')}
export const fitness = program(process.execPath, ['-e', ${JSON.stringify(served)}]);`;
  const plain = await frontOf(fileWith());
  expect(plain.length).toBeGreaterThan(5);
  expect(await frontOf(fileWith(), { workers: 2, evaluationTimeout: 30 })).toEqual(plain);
  expect(await frontOf(calling, { concurrency: 2 })).toEqual(plain);
});

test('resuming sees a change to any objective or goal, and a new run can start from the front', async () => {
  const { pbil, write } = workspace({ 'f.ts': fileWith() });
  const { json } = await pbil('run', 'f.ts', '--log', 'run.jsonl', '--json');
  for (const [from, to, cause] of [
    ['weight: total', 'weight: 1 + total', "in 'weight' now scores"],
    ['"weight":"minimize"', '"weight":"maximize"', 'its goal changed'],
  ]) {
    write('f.ts', fileWith().replace(from, to));
    const resumed = await pbil('resume', 'run.jsonl', '--max-evaluations', '200', '--accept-changes');
    expect(resumed).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  write('f.ts', fileWith());
  const next = await pbil(
    'run',
    'f.ts',
    '--start',
    'run.jsonl',
    '--max-evaluations',
    `${json.front.length}`,
    '--json',
  );
  expect(bitsOf(next.json.front)).toEqual(bitsOf(json.front));
  expect(await pbil('run', 'f.ts', '--goal', 'min')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('names several objectives'),
  });
});

test.each(['', 'export const noisy = true;'])(
  'every front after a change of hold has the held values: %j',
  async (more) => {
    const { path } = workspace({ 'f.ts': fileWith() + more });
    const steering = [{ evaluations: 50, changes: { hold: { 0: 1, 1: 0 } } }];
    await runFile({
      file: path('f.ts'),
      steering,
      log: { path: path('run.jsonl') },
      options: { maxEvaluations: 200 },
    });
    const state = await readLog(path('run.jsonl'));
    const at = state.steering[0].evaluations;
    const isHeld = (front) => membersOf(front, state.start).every(({ bits }) => bits.startsWith('10'));
    expect(isHeld(frontAt(state, at - 1))).toBe(false);
    for (let after = at; after <= 200; after++) expect(isHeld(frontAt(state, after))).toBe(true);
    expect(resultOf(state).front).toContainEqual(state.best);
    expect(describeHoldingCost(state)).toBeUndefined();
  },
);

test('a secret in the name of an objective stays off the disk', async () => {
  const secret = 'hunter2hunter2';
  const { start, path } = workspace({
    'f.ts': `const name = process.env.MY_TOKEN;
export const bits = 9, noisy = true, goal = { a: 'min', [name]: 'max' }, options = { algorithm: 'random' };
export const fitness = (x) => ({ a: x[0], [name]: x[0] + Math.random() });`,
  });
  const pbil = (...args) => start([...args, '--json'], { MY_TOKEN: secret }).ended;
  await pbil('run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '100');
  const { json, status, stderr } = await pbil('resume', 'run.jsonl', '--max-evaluations', '200');
  expect(status, stderr).toBe(0);
  expect(json.best.standardErrors).toEqual({ a: 0, [secret]: expect.any(Number) });
  expect(readFileSync(path('run.jsonl'), 'utf8')).not.toContain(secret);
});

test('a front whose parts disagree is refused, with its line', async () => {
  const { path } = workspace({ 'f.ts': fileWith() });
  await runFile({ file: path('f.ts'), log: { path: path('run.jsonl') } });
  const records = readFileSync(path('run.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const last = records.findLast(({ type }) => type === 'front');
  for (const field of ['values', 'strings']) {
    const damaged = records.map((record) => (record === last ? { ...last, [field]: last.found } : record));
    writeFileSync(path('damaged.jsonl'), damaged.map((record) => `${JSON.stringify(record)}\n`).join(''));
    await expect(readLog(path('damaged.jsonl'))).rejects.toThrow(
      new RegExp(`line ${records.indexOf(last) + 1}\\b.*its ${field} is missing or wrong`, 'i'),
    );
  }
});
