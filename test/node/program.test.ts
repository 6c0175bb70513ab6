import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { withPrograms } from '../../src/evaluation/programs.js';
import { program } from '../../src/node/served/served-program.js';
import { isAlive, PATIENTLY, workspace } from '../support/workspace.js';

/** Notes its process id, and runs `body` for each input `x`. */
const python = (body: string) => `import json, os, sys, time
open('pids', 'a').write(f'{os.getpid()}\\n')
for line in sys.stdin:
    x = json.loads(line)
    ${body}`;
const FILE = `import { program } from 'pbil-lab/node';
export const bits = 12, goal = 'maximize', fitness = program('python3', ['f.py']);`;

function served(body: string, more = '') {
  const place = workspace({ 'f.py': python(body), 'f.ts': FILE + more });
  const pids = () => readFileSync(place.path('pids'), 'utf8').trim().split('\n').map(Number);
  return {
    ...place,
    pids,
    run: (flags = '') =>
      place.pbil(
        ...`run f.ts --json --seed 1 --algorithm pbil --max-evaluations 30 ${flags}`.trim().split(' '),
      ),
    allEnded: () => expect.poll(() => pids().filter(isAlive), PATIENTLY).toEqual([]),
  };
}

const callOnce = (code: string, input: unknown = new Uint8Array([1, 0])) =>
  withPrograms(() => program('python3', ['-c', `import json, sys\nx = input()\n${code}`])(input));

test('one process serves each call in flight, needs no flush, is heard, and ends with the run', async () => {
  const { run, pids, allEnded } = served("print('working', file=sys.stderr); print(sum(x))");
  const { json, stderr } = await run('--concurrency 3');
  expect(json.best.fitness).toBe(json.best.bits.replaceAll('0', '').length);
  expect(stderr).toContain('working');
  expect(pids()).toHaveLength(3);
  await allEnded();
});

test('it is restarted after a crash and after a timeout', async () => {
  const { run, pids, allEnded } = served(
    "n = len(open('pids').readlines()); time.sleep(99 * (n == 2)); print(sum(x) / (n > 1))",
  );
  const { json } = await run('--on-failure skip --evaluation-timeout 2');
  expect(json.failures.map(({ message }) => message)).toEqual([
    'python3 exited with code 1 before it answered: ZeroDivisionError: division by zero',
    expect.stringMatching(/within the evaluationTimeout of 2 s.*flush/),
  ]);
  expect([json.evaluations, pids().length]).toEqual([30, 3]);
  await allEnded();
});

test('a sweep is served, and leaves no process', async () => {
  const { pbil, allEnded } = served(
    'print(1)',
    'export const target = 1, sweep = { trials: 3, configurations: { a: { maxEvaluations: 5 } } };',
  );
  const { json, stderr } = await pbil('sweep', 'f.ts', '--json');
  expect(json.cells[0].successes, stderr).toBe(3);
  await allEnded();
});

test.each([
  ['print(sum(x))', 'maxEvaluations: 20', 'maxEvaluations'],
  ['time.sleep(99)', 'maxSeconds: 0.2', 'maxSeconds'],
])('a script that calls optimize exits after %s', async (body, options, stopReason) => {
  const { folder, write, allEnded } = served(body);
  write(
    'main.cjs',
    `const fitness = require(${JSON.stringify(resolve('dist/node.cjs'))}).program('python3', ['f.py']);
    require(${JSON.stringify(resolve('dist/index.cjs'))}).optimize({ bits: 12, goal: 'maximize', fitness }, { ${options} })
      .then((result) => console.log(result.stopReason));`,
  );
  const { stdout } = await promisify(execFile)(process.execPath, ['main.cjs'], { cwd: folder });
  expect(stdout.trim()).toBe(stopReason);
  await allEnded();
});

test.each([
  ["sys.stdout.write(' 1.5e2\\r\\n')", 150],
  ["sys.stdout.write('\\n-7\\n')", -7],
  ["print(float('-inf'))", -Infinity],
  ["print(float('nan'))", NaN],
])('%s gives %d', async (code, value) => expect(await callOnce(code)).toBe(value));

test('named values arrive as JSON', async () => {
  expect(await callOnce("print(len(json.loads(x)['name']))", { name: 'é\n;' })).toBe(3);
});

test.each([
  ["print('Loading…')", "printed 'Loading…', which is not a number"],
  ["sys.stdout.write('1\\n2\\n')", 'more than one line for a call'],
  ["print('0' * 10_000 + '1')", 'a line above the limit of 10,000 characters'],
  ["while True: sys.stdout.write('1')", 'a line above the limit of 10,000 characters'],
  ["sys.stdout.write('1\\n2')", 'more than one line for a call'],
  ["sys.stdout.write('1'); sys.exit(3)", "exited with code 3 before it ended the line '1'"],
  ["sys.stdout.write('1')", "exited with code 0 before it ended the line '1'"],
  ['pass', 'must keep reading lines'],
])('%s is explained', (code, message) => expect(callOnce(code)).rejects.toThrow(message));

test('a missing command is named, and no shell is used', async () => {
  await expect(program('no-such-command')([])).rejects.toThrow("'no-such-command' was not found");
  await expect(program('echo 1')([])).rejects.toThrow('No shell is used');
});

test('a failed import names the interpreter', async () => {
  await expect(callOnce('import absent')).rejects.toThrow(/'absent'\nThe interpreter was \/.*python3\.$/);
});

test('the Python example ends near the lightest tube', async () => {
  const { json } = await workspace().pbil('run', resolve('examples/python/beam.ts'), '--json', '--seed', '1');
  // Trying every tube gives 56.3316 kg.
  expect(json.best.fitness).toBeGreaterThan(56.33);
  expect(json.best.fitness).toBeLessThan(56.33 * 1.05);
  expect(json.failedEvaluations).toBeGreaterThan(0);
});
