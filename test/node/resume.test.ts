import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readLog } from '../../dist/node.cjs';
import { Random } from '../../src/space/random.js';
import { ONE_MAX_FILE } from '../support/problems.js';
import { RESAVED } from '../support/resaved.js';
import { PATIENTLY, workspace } from '../support/workspace.js';

/** With PACE set, an evaluation takes a millisecond. Variables that are read from a copy are no inputs of the run. */
const PACED = `export const bits = 300, goal = 'max', options = { seed: 4, maxEvaluations: 4507 };
const { PACE, FAIL } = { ...process.env }, cell = new Int32Array(new SharedArrayBuffer(4)), pace = Number(PACE ?? 0);
export function fitness(x) {
  if (pace) Atomics.wait(cell, 0, 0, pace);
  if (FAIL && x[0] && x[1] && x[2] && x[3] && x[4]) throw new Error('the network is down');
  return x.reduce((sum, bit, i) => sum + (bit ^ x[(7 * i + 1) % 300]), 0);
}`;

const mistyped = (text: string, at: number) =>
  text.slice(0, at) + (text[at] === 'A' ? 'B' : 'A') + text.slice(at + 1);

/** What the log NAME.jsonl and its CSV hold, less the times. */
async function historyOf({ pbil, path }, name: string) {
  await pbil('export', `${name}.jsonl`, '--out', `${name}.csv`);
  const { frames, improvements } = await readLog(path(`${name}.jsonl`));
  return [
    frames.map((frame) => ({ ...frame, seconds: 0 })),
    improvements,
    readFileSync(path(`${name}.csv`), 'utf8').replace(/^(\d+,\d+),[^,]*/gm, '$1'),
  ];
}

async function runUnbroken() {
  const space = workspace({ 'f.ts': PACED });
  const { json } = await space.pbil('run', 'f.ts', '--log', 'whole.jsonl', '--json');
  return { json, history: await historyOf(space, 'whole') };
}
let unbroken: Awaited<ReturnType<typeof runUnbroken>> | undefined;

async function expectUnbroken(space) {
  unbroken ??= await runUnbroken();
  expect(await space.pbil('resume', 'run.jsonl', '--json')).toMatchObject({
    status: 0,
    json: { ...unbroken.json, seconds: expect.any(Number), log: space.path('run.jsonl') },
  });
  expect(await historyOf(space, 'run')).toEqual(unbroken.history);
  expect(readdirSync(space.folder).sort()).toEqual(['.pbil-exports', 'f.ts', 'run.csv', 'run.jsonl']);
}

test.each([1, 2])(
  'killed at random moments, a run resumes at once to the unbroken result: seed %i',
  async (seed) => {
    const space = workspace({ 'f.ts': PACED });
    const random = new Random(seed);
    for (const [round, signal] of (['SIGKILL', 'SIGINT', 'SIGKILL'] as const).entries()) {
      const { child, ended } = space.start(
        round === 0 ? ['run', 'f.ts', '--log', 'run.jsonl'] : ['resume', 'run.jsonl'],
        { PACE: '1' },
      );
      await expect
        .poll(
          () => existsSync(space.path(round === 0 && seed === 1 ? 'run.jsonl.state' : 'run.jsonl')),
          PATIENTLY,
        )
        .toBe(true);
      await setTimeout(50 + random.below(900));
      child.kill(signal);
      await ended;
    }
    appendFileSync(space.path('run.jsonl'), '{"type":"frame","evalu');
    await expectUnbroken(space);
    const resumes = readFileSync(space.path('run.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type === 'resume');
    if (seed === 1) expect(resumes[0].evaluations).toBeGreaterThan(0);
  },
);

test('a run that failed goes on from the evaluation that failed', async () => {
  const space = workspace({ 'f.ts': PACED });
  expect((await space.start(['run', 'f.ts', '--log', 'run.jsonl'], { FAIL: '1' }).ended).status).toBe(1);
  await expectUnbroken(space);
});

test.each(Object.entries(RESAVED))('a torn log saved again with %s resumes', async (_name, resave) => {
  const space = workspace({ 'f.ts': PACED });
  await space.start(['run', 'f.ts', '--log', 'run.jsonl'], { FAIL: '1' }).ended;
  space.write('run.jsonl', `${resave(readFileSync(space.path('run.jsonl'), 'utf8'))}{"type":"resu`);
  await expectUnbroken(space);
});

test('a damaged sidecar is passed over', async () => {
  const space = workspace({ 'f.ts': PACED });
  const { child, ended } = space.start(['run', 'f.ts', '--log', 'run.jsonl'], { PACE: '20' });
  await expect.poll(() => existsSync(space.path('run.jsonl.state')), PATIENTLY).toBe(true);
  child.kill('SIGKILL');
  await ended;
  const text = readFileSync(space.path('run.jsonl.state'), 'utf8');
  space.write('run.jsonl.state', mistyped(text, text.length - 100));
  await expectUnbroken(space);
});

test('the closing frame of a run that ended with a generation is left out of the CSV after resuming', async () => {
  const { pbil, path } = workspace({ 'f.ts': PACED });
  await pbil('run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '10');
  await pbil('resume', 'run.jsonl', '--max-evaluations', '31');
  await pbil('export', 'run.jsonl', '--out', 'run.csv');
  expect(readFileSync(path('run.csv'), 'utf8').match(/^10,/gm)).toHaveLength(1);
});

test('two processes cannot write one log', async () => {
  const space = workspace({ 'f.ts': PACED });
  const { child, ended } = space.start(['run', 'f.ts', '--log', 'run.jsonl'], { PACE: '20' });
  await expect.poll(() => existsSync(space.path('run.jsonl')), PATIENTLY).toBe(true);
  expect(await space.pbil('resume', 'run.jsonl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('still going'),
  });
  child.kill('SIGINT');
  await ended;
  await expectUnbroken(space);
});

test('a finished run is left alone, or extended by appending', async () => {
  const { pbil, path } = workspace({ 'f.ts': ONE_MAX_FILE });
  const options = ['--algorithm', 'pbil', '--seed', '1', '--json', '--max-evaluations'];
  const { json } = await pbil('run', 'f.ts', '--log', 'run.jsonl', ...options, '55');
  const before = readFileSync(path('run.jsonl'), 'utf8');
  expect(await pbil('resume', 'run.jsonl', '--json')).toMatchObject({
    status: 0,
    json,
    stderr: expect.stringContaining('above 55'),
  });
  expect((await pbil('resume', 'run.jsonl', '--max-evaluations', '20')).status).toBe(2);
  expect(readFileSync(path('run.jsonl'), 'utf8')).toBe(before);

  const longer = (await pbil('run', 'f.ts', ...options, '123')).json;
  const same = { ...longer, seconds: expect.any(Number), log: path('run.jsonl') };
  expect((await pbil('resume', 'run.jsonl', '--json', '--max-evaluations', '123')).json).toEqual(same);
  expect((await pbil('show', 'run.jsonl', '--json')).json).toEqual(same);
  expect(readFileSync(path('run.jsonl'), 'utf8').startsWith(before)).toBe(true);
});

test('a checkpoint is compressed, and one that is damaged is refused with its log left as it was', async () => {
  const { pbil, path, write } = workspace({ 'f.ts': PACED.replace('bits = 300', 'bits = 20_000') });
  await pbil('run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '50');
  const text = readFileSync(path('run.jsonl'), 'utf8');
  const { state } = JSON.parse(text.split('\n').at(-3)!);
  expect(state.length / 20_000).toBeLessThan(20);

  const changed = [0.1, 0.5, 0.9].map((place) => mistyped(state, Math.floor(place * state.length)));
  for (const wrong of ['', state.slice(0, 4000), ...changed]) {
    const damaged = text.replace(state, wrong);
    write('run.jsonl', damaged);
    expect(await pbil('resume', 'run.jsonl', '--max-evaluations', '99')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('The saved state is damaged'),
    });
    expect(readFileSync(path('run.jsonl'), 'utf8')).toBe(damaged);
  }
});

test('changed code is refused and the saved source offered; changed data is refused', async () => {
  const { pbil, write, path } = workspace({
    'f.ts':
      "import { readFileSync } from 'node:fs'; import a from './lib'; const b = +readFileSync('b.txt');\nexport const bits = 20, goal = 'max', fitness = () => a + b;",
    'lib.ts': 'export default 1;',
    'b.txt': '10',
  });
  await pbil('run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '5');
  const resume = (budget, ...flags) =>
    pbil('resume', 'run.jsonl', '--json', '--max-evaluations', budget, ...flags);
  rmSync(path('lib.ts'));
  expect(await resume('9')).toMatchObject({ status: 2, stderr: expect.stringContaining('--saved-source') });
  expect((await resume('9', '--saved-source')).json).toMatchObject({ evaluations: 9, best: { fitness: 11 } });
  write('b.txt', '20');
  expect(await resume('20', '--saved-source')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no longer the same problem'),
  });
});

const resumeTo = (budget: number) => ['resume', 'run.jsonl', '--json', '--max-evaluations', String(budget)];

test('a problem that scores differently is refused, however it changed', async () => {
  const { start } = workspace({
    'f.ts': "export const bits = 9, goal = 'max', fitness = (x) => (x[0] + 1) * Number(process.env.SCALE);",
  });
  await start(['run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '50'], { SCALE: '1' }).ended;
  expect(await start([...resumeTo(99), '--accept-changes'], { SCALE: '100' }).ended).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a string that scored (\d) now scores \1(00)/),
  });
  expect((await start(resumeTo(99), { SCALE: '1' }).ended).json.evaluations).toBe(99);
});

test('after a crash is fixed, the run goes on once the changes are accepted, and its log has the new code', async () => {
  const source = (body) => `export const bits = 30, goal = 'max', options = { seed: 1, maxEvaluations: 500 };
    const score = (x) => { const ones = x.reduce((a, b) => a + b); if (ones === 24) throw new Error('bad'); return ones; };
    export function fitness(x) { ${body} }`;
  const { pbil, write, path } = workspace({ 'f.ts': source('return score(x);') });
  expect((await pbil('run', 'f.ts', '--log', 'run.jsonl')).status).toBe(1);
  const mended = source('try { return score(x); } catch { return 24; }');
  write('f.ts', mended);
  expect(await pbil(...resumeTo(500))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--accept-changes'),
  });
  expect((await pbil(...resumeTo(500), '--accept-changes')).json).toMatchObject({
    evaluations: 500,
    best: { fitness: 30 },
  });
  expect((await readLog(path('run.jsonl'))).start.source).toBe(mended);
  expect((await pbil(...resumeTo(600))).json.evaluations).toBe(600);
});

test('nothing is proved across an accepted change of an input, even after a later resume', async () => {
  const { pbil, write } = workspace({
    'f.ts': `import { readFileSync } from 'node:fs';
    export const bits = 6, goal = 'max', fitness = (x) => (readFileSync('data'), x[0] + x[1]);`,
    data: '1',
  });
  expect((await pbil('run', 'f.ts', '--no-log', '--json')).json.standing).toMatch(/^proved/);
  await pbil('run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '10');
  write('data', '2');
  await pbil(...resumeTo(20), '--accept-changes');
  const { json } = await pbil(...resumeTo(999));
  expect(json.standing).toMatch(/not proved optimal: all 64 strings tried, but .* edited/);
});

test.each(['1', '2'])(
  'a cache that the function appends to is no obstacle, on %s workers',
  async (workers) => {
    const { pbil } = workspace({
      'f.ts': `import { appendFileSync, existsSync, readFileSync } from 'node:fs';
    if (existsSync('cache.txt')) readFileSync('cache.txt');
    export const bits = 9, goal = 'max', fitness = (x) => (appendFileSync('cache.txt', x.join('')), x[0]);`,
    });
    await pbil('run', 'f.ts', '--log', 'run.jsonl', '--max-evaluations', '30', '--workers', workers);
    for (const budget of [60, 90]) expect((await pbil(...resumeTo(budget))).json.evaluations).toBe(budget);
  },
);

test('a run that is killed in a slow first generation shows what had finished', async () => {
  const { start, pbil, path } = workspace({ 'f.ts': PACED });
  const { child, ended } = start(['run', 'f.ts', '--log', 'run.jsonl', '--algorithm', 'umda'], {
    PACE: '300',
  });
  await expect.poll(() => existsSync(path('run.jsonl.state')), PATIENTLY).toBe(true);
  child.kill('SIGKILL');
  await ended;
  const { json } = await pbil('show', 'run.jsonl', '--json');
  expect([json.generations, json.evaluations > 0, json.best.fitness > 0]).toEqual([0, true, true]);
});
