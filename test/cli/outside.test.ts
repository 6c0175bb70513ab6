import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { askLog, readLog, tellLog } from '../../dist/node.cjs';
import { integer, Optimizer, real } from '../../src/index.js';
import { CLI, workspace } from '../support/workspace.js';

const LOG = 'scores.pbil.jsonl';
const SOURCE = `import { integer, real } from 'pbil-lab';
export const variables = { x: real(0, 10), n: integer(1, 9) };
export const goal = 'minimize';
export const options = { seed: 4 };
`;

function bench(source = SOURCE) {
  const space = workspace({ 'f.ts': source });
  const [file, log] = [space.path('f.ts'), space.path(LOG)];
  return {
    ...space,
    file,
    log,
    ask: (...flags: string[]) => space.pbil('ask', 'f.ts', '--log', LOG, '--json', ...flags),
    tell: (...words: string[]) => space.pbil('tell', LOG, ...words),
    text: () => readFileSync(log, 'utf8'),
  };
}

test("the manual's file is asked, told, corrected, shown and exported", async () => {
  const [, sample] = /```typescript\n([^]*?)```/.exec(readFileSync('docs/outside-scores.md', 'utf8'))!;
  const { ask, tell, pbil, path, text } = bench(sample);
  const { solutions } = (await ask('--count', '4')).json;
  const shape = {
    values: { celsius: expect.any(Number), airflow: expect.any(String) },
    bits: expect.any(String),
  };
  expect(solutions).toEqual([1, 2, 3, 4].map((id) => ({ id, ...shape })));
  expect((await tell('3=75', '1=6.5', '4=failed')).stdout).toContain(
    '3 scored, 1 waiting. The best is 75, of solution 3',
  );

  const before = text();
  const refused = await Promise.all([
    tell('2=1', '9=1'),
    tell('2=1', '1=2'),
    tell('2=1,5'),
    pbil('resume', LOG),
  ]);
  expect(refused).toMatchObject(
    ["id '9'", 'add --correct', 'decimal point', 'pbil ask and pbil tell'].map((words) => ({
      status: 2,
      stderr: expect.stringContaining(words),
    })),
  );
  expect(text()).toBe(before);

  expect((await tell('3=5.7', '--correct', '--json')).json).toMatchObject({
    stopReason: 'waiting',
    evaluations: 3,
    failedEvaluations: 1,
    best: { ...solutions[0], fitness: 6.5 },
    top: [{ id: 1 }, { id: 3, fitness: 5.7 }],
    waiting: [solutions[1]],
  });
  const [shown] = await Promise.all([
    pbil('show', LOG),
    pbil('export', LOG, '--format', 'evaluations', '--out', 'all.csv'),
    pbil('export', LOG, '--out', 'chart.svg'),
  ]);
  expect(shown.stdout).toMatch(/^Waiting +2 +celsius = /m);
  expect(readFileSync(path('all.csv'), 'utf8')).toMatch(/^1,ok,5\.7,.*\s+2,ok,6\.5,.*\s+3,failed/m);
  expect(readFileSync(path('chart.svg'), 'utf8')).toContain('<svg');
});

test('a log asks for what an Optimizer does, through lost scores and a correction', async () => {
  const { file, log } = bench();
  const optimizer = new Optimizer({
    variables: { x: real(0, 10), n: integer(1, 9) },
    goal: 'minimize',
    seed: 4,
  });
  for (const [round, count] of [6, 6, 2, 6, 1].entries()) {
    const asked = optimizer.ask(count);
    const { solutions } = await askLog({ file, log, count });
    expect(solutions.map(({ bits }) => bits)).toEqual(asked.map(({ bits }) => bits));
    const scores = asked.slice(1).map(({ id, values }): [number, number] => [id, (values.x - values.n) ** 2]);
    optimizer.tell(new Map(scores));
    await tellLog({ log, scores });
    if (round !== 2) continue;
    optimizer.correct({ 2: 50 });
    await tellLog({ log, scores: [[2, 50]], correct: true });
  }
  expect((await readLog(log)).best?.bits).toBe(optimizer.best?.bits);
});

test('processes that ask and tell at once lose nothing, also where the log is new', async () => {
  const { ask, tell, log } = bench();
  const asked = await Promise.all([1, 2, 3].map(() => ask('--count', '2')));
  expect(asked.flatMap(({ json }) => json.solutions.map(({ id }) => id)).sort()).toEqual([1, 2, 3, 4, 5, 6]);
  const ended = await Promise.all([ask(), ...[1, 2, 3, 4, 5, 5].map((id) => tell(`${id}=${id}`))]);
  expect(ended.map(({ status }) => status).sort()).toEqual([0, 0, 0, 0, 0, 0, 2]);
  const { outside } = await readLog(log);
  expect(outside?.solutions.map(({ score }) => score)).toEqual([1, 2, 3, 4, 5, undefined, undefined]);
});

test('a log that a kill has cut anywhere after its first record opens and goes on', async () => {
  const { file, log, text, write } = bench();
  await askLog({ file, log, count: 2 });
  await tellLog({ log, scores: [[1, 3]] });
  const whole = text();
  const ends = [...whole.matchAll(/\n/g)].map(({ index }) => index);
  const cuts = [
    [ends[0] + 30, 0],
    [ends[2] - 9, 0],
    [ends[3] - 9, 2],
  ];
  for (const [end, asked] of cuts) {
    write(LOG, whole.slice(0, end));
    expect((await readLog(log)).best).toBeNull();
    expect((await askLog({ file, log })).solutions).toMatchObject([{ id: asked + 1 }]);
    expect((await tellLog({ log, scores: [[1, 8]] })).best?.fitness).toBe(8);
  }
});

test('an edit that changes the problem is refused, and any other is taken', async () => {
  const { file, log, write } = bench();
  await askLog({ file, log, count: 2 });
  for (const [from, to, what] of [
    ['(1, 9)', '(1, 10)', 'its variables'],
    ['minimize', 'maximize', 'its goal'],
    ['seed: 4', 'seed: 4, hold: { n: 2 }', 'the option hold'],
  ]) {
    write('f.ts', SOURCE.replace(from, to));
    await expect(askLog({ file, log })).rejects.toThrow(`${what} changed`);
  }
  await tellLog({ log, scores: [[1, 3]] });
  write(
    'f.ts',
    `${SOURCE.replace('seed: 4', 'seed: 4, maxEvaluations: 9')}
    export const violation = async ({ n }) => n - 2, draw = ({ n }) => '<svg>' + n + '</svg>';`,
  );
  const { solutions, shortfall } = await askLog({ file, log, count: 20 });
  expect(solutions.map(({ svg }) => svg)).toEqual(Array(7).fill(expect.stringMatching(/>[12]</)));
  expect(shortfall).toMatch(/budget of 9 is spent.* 8 scores have yet to come/);
});

test('a front that has every score ends as exhausted, without a proof', async () => {
  const { ask, start, pbil } = bench("export const bits = 2, goal = { a: 'minimize', b: 'minimize' };");
  const { solutions, shortfall } = (await ask('--count', '9')).json;
  expect(shortfall).toContain('No solution is left');
  const { child, ended } = start(['tell', LOG, '-']);
  child.stdin.end(
    solutions.map(({ id, values: [p, q] }) => `${id}={"a": ${p + q}, "b": ${q - p}}\r\n`).join(''),
  );
  await ended;
  expect((await pbil('show', LOG, '--json')).json).toMatchObject({
    stopReason: 'exhausted',
    front: [{ bits: '00' }, { bits: '10' }],
    standing: expect.stringContaining('but each was scored once'),
  });
});

test('a history is read once, counts for the best, and is not asked for again', async () => {
  const { ask, tell, write } = bench(SOURCE.replace('x: real(0, 10), ', ''));
  write('past.csv', 'n,fitness\n2,5\n3,1\n4,7\n');
  const first = (await ask('--count', '2', '--history', 'past.csv')).json.solutions;
  const asked = [...first, ...(await ask('--count', '9')).json.solutions];
  expect(asked.map(({ values }) => values.n).sort()).toEqual([1, 5, 6, 7, 8, 9]);
  const best = { given: true, fitness: 1 };
  expect((await tell('1=3', '--json')).json).toMatchObject({ evaluations: 1, best });
});

test('a run log, a missing log and too large a count are refused', async () => {
  const { file, log, pbil, path } = bench(`${SOURCE} export const fitness = ({ x }) => x;`);
  await expect(tellLog({ log, scores: [[1, 1]] })).rejects.toThrow('There is no log');
  await expect(askLog({ file, log, count: 10_001 })).rejects.toThrow('limit of 10,000');
  await pbil('run', 'f.ts', '--log', 'run.pbil.jsonl', '--max-evaluations', '5');
  await expect(askLog({ file, log: path('run.pbil.jsonl') })).rejects.toThrow('scored its own solutions');
  await expect(askLog({ file, log: file })).rejects.toThrow('is not a PBIL Lab run log');
});

test.skipIf(spawnSync('python3', ['--version']).error)('the Python example finds a good roast', async () => {
  const script = resolve('examples/ask-and-tell/drive.py');
  const { stdout } = await promisify(execFile)('python3', [
    script,
    workspace().path(LOG),
    process.execPath,
    CLI,
  ]);
  expect(parseFloat(stdout)).toBeGreaterThan(89);
});
