import { describe, expect, test } from 'vitest';
import { expectKeptRun } from '../support/kept-run.js';
import { failingFile, ONE_MAX_FILE, onesIn } from '../support/problems.js';
import { isAlive, PATIENTLY, runSource, workspace } from '../support/workspace.js';

describe('a failure in the search names its cause and input, and keeps the log and the best so far', () => {
  test.each([
    ["throw new RangeError('boom');", '', 'RangeError: boom', 5],
    ["await null; throw new Error('later');", 'async ', 'later', 5],
    ["throw 'text';", '', "threw 'text'", 4],
    ['return NaN;', '', 'returned NaN', 4],
    ['return;', '', 'returned undefined', 4],
    ["return '3';", 'async ', "returned the string '3'", 4],
    ['return true;', '', 'returned the boolean true', 4],
    ['return 3n;', '', 'returned the bigint 3n', 4],
    ['process.exit(3);', '', 'process.exit(3)', 5],
    ['const dive = (): number => 1 + dive(); dive();', '', 'call stack', 5],
    ['return new Promise(() => {});', '', 'never settle', 4],
    ["return new Promise(() => setTimeout(() => { throw new Error('stray'); }));", '', 'stray', 5],
  ])('%s', async (statement, prefix, message, line) => {
    const failure = await expectKeptRun(failingFile(statement, prefix));
    expect(failure).toMatchObject({
      message: expect.stringContaining(message),
      location: { file: 'f.ts', line },
    });
    expect(failure.input).toMatch(/^[01]{20}$/);
    expect(failure.stderr).toContain(`f.ts:${line}:`);
  });

  test.each([
    ['buffers', 'for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1));'],
    ['objects', 'for (const all = []; ; ) all.push({ at: [all.length] });'],
  ])('runaway memory in %s', async (_kind, statement) => {
    const failure = await expectKeptRun(failingFile(statement), { PBIL_MEMORY_LIMIT_MB: '400' });
    expect(failure.message).toMatch(/out of memory|Invalid array length/);
  });

  test('a bad violation', async () => {
    const { json } = await runSource(`${ONE_MAX_FILE}export const violation = (x) => x[0] > 5;`);
    expect(json.failure).toMatchObject({
      message: expect.stringContaining('violation returned the boolean'),
      location: { line: 6 },
    });
  });

  test('a throw in describe', async () => {
    const { json, status } = await runSource(
      `${ONE_MAX_FILE}export const target = 20;\nexport const describe = (x) => x.a.b;`,
    );
    expect([status, json.best.fitness, json.failure.location.line]).toEqual([1, 20, 7]);
  });
});

describe('a failure before the search points at its line', () => {
  test.each([
    ['const é = 1 +;', 1, 'Unexpected ";"'],
    ["import './absent';", 1, 'Could not resolve "./absent"'],
    ["import 'absent-package';", 1, 'Could not resolve "absent-package"'],
    ["JSON.parse('{');", 1, 'SyntaxError'],
    ['export const option = {};', 2, "Did you mean 'options'"],
    ['export const Target = 3;', 2, "Did you mean 'target'"],
    ['export const maxEvaluations = 3;', 2, 'export const options = { maxEvaluations'],
    ['export const options = { lerningRate: 1 };', 2, "Did you mean 'learningRate'"],
    ['export const options = { margin: 2 };', 2, 'from 0 to 0.5'],
    ["export const labels = ['a'];", 2, 'there are 20 bits'],
  ])('%s', async (statement, status, message) => {
    const run = await runSource(ONE_MAX_FILE + statement);
    expect(run).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
      json: { failure: { location: { file: 'f.ts', line: 6 } } },
    });
  });

  test('in an imported file', async () => {
    const { pbil } = workspace({
      'f.ts': `import './lib/bad';\n${ONE_MAX_FILE}`,
      'lib/bad.ts': '\n\nthrow new Error("bad");',
    });
    expect((await pbil('run', 'f.ts', '--json')).json.failure.location).toMatchObject({
      file: 'lib/bad.ts',
      line: 3,
    });
  });

  test('a missing goal or bits gets the line to add, and a flag supplies it', async () => {
    const source = 'export const fitness = (x) => x[0], weights = [1], levels = 2;';
    const { status, stderr, json } = await runSource(source);
    expect([status, json.failure.missing]).toEqual([2, ['goal', 'bits']]);
    expect(stderr).toMatch(/export const goal = 'maximize';.*\n +export const bits = /);
    expect(
      (await runSource(source, '--goal', 'min', '--bits', '4', '--max-evaluations', '50')).json.best.fitness,
    ).toBe(0);
  });

  test.each([
    [ONE_MAX_FILE, ['--bits', '30'], 'would score the wrong problem'],
    ["export const fitness = () => 1, goal = 'max', target = 5;", ['--bits', '30'], 'target = () => 5;'],
    [ONE_MAX_FILE.replace('20', '1e9'), [], 'from 1 to 1,000,000'],
    [ONE_MAX_FILE.replace('20', '1e6'), ['--population-size', '1000'], 'limit of 250,000,000'],
    ['export const bits = 3;', [], 'no fitness function'],
  ])('a wrong size is refused: %#', async (source, flags, message) => {
    expect(await runSource(source, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe.skipIf(process.platform === 'win32')('an endless loop', () => {
  const SPIN = `const helper = require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
    console.log('pids', process.pid, helper.pid); for (;;);`;

  async function spin(source: string, signal: NodeJS.Signals) {
    const space = workspace({ 'f.ts': source });
    const { child, seen, ended } = space.start(['run', 'f.ts', '--json', '--log', 'run.jsonl']);
    await expect.poll(() => seen.stderr, PATIENTLY).toContain('pids');
    child.kill(signal);
    const result = await ended;
    const pids = /pids (\d+) (\d+)/.exec(seen.stderr)!.slice(1).map(Number);
    await expect.poll(() => pids.filter(isAlive), PATIENTLY).toEqual([]);
    return { ...space, ...result };
  }

  test('ends at Ctrl-C with the best so far, and leaves no process', async () => {
    const { status, json } = await spin(failingFile(SPIN), 'SIGINT');
    expect([status, json.stopReason, json.evaluations]).toEqual([130, 'interrupted', 26]);
    expect(onesIn(json.best.bits)).toBe(json.best.fitness);
  });

  test('ends at Ctrl-C while the file loads', async () => {
    expect((await spin(SPIN, 'SIGINT')).status).toBe(130);
  });

  test('ends with a killed parent, whose log opens as interrupted', async () => {
    const { pbil } = await spin(failingFile(SPIN), 'SIGKILL');
    expect(await pbil('show', 'run.jsonl', '--json')).toMatchObject({
      status: 0,
      json: { stopReason: 'interrupted' },
    });
  });
});

test('a flood of prints is shown up to a cap, then counted, and stays out of the JSON', async () => {
  const { stderr, json } = await runSource(
    failingFile("console.log('call', calls);"),
    '--max-evaluations',
    '200025',
  );
  expect(json.evaluations).toBe(200_025);
  expect(stderr.match(/^call \d+$/gm)).toHaveLength(10_000);
  expect(stderr).toContain('190,000 more prints');
});

test('a run in which every sample ties gets a hint, and an ordinary run does not', async () => {
  const flags = ['--max-evaluations', '5000'];
  expect(
    (await runSource("export const bits = 9, goal = 'max', fitness = () => 0;", ...flags)).stderr,
  ).toMatch(/No signal.*violation.*initial/);
  expect((await runSource(ONE_MAX_FILE, ...flags)).stderr).toBe('');
});
