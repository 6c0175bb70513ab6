import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { optimize } from '../../src/index.js';
import { ALGORITHMS, ONE_MAX_FILE, oneMax } from '../support/problems.js';
import { isAlive, PATIENTLY, runSource, workspace } from '../support/workspace.js';

const outcome = ({ stopReason, evaluations, generations, best, probabilities }) => ({
  stopReason,
  evaluations,
  generations,
  best,
  probabilities,
});

test('concurrency is bounded, changes no result, and accounts for every call', async () => {
  const options = fc.record({
    algorithm: fc.constantFrom(...ALGORITHMS),
    seed: fc.nat(),
    maxEvaluations: fc.integer({ min: 1, max: 150 }),
    maxStall: fc.integer({ min: 5, max: 80 }),
  });
  await fc.assert(
    fc.asyncProperty(
      options,
      fc.integer({ min: 2, max: 12 }),
      fc.boolean(),
      async (given, concurrency, noisy) => {
        const seen = { calls: 0, inFlight: 0, most: 0 };
        const slowly = async (x) => {
          seen.most = Math.max(seen.most, ++seen.inFlight);
          for (let turns = (7 * ++seen.calls) % 4; turns >= 0; turns--) await setImmediate();
          seen.inFlight--;
          return oneMax(x);
        };
        const problem = { bits: 14, goal: 'maximize', target: 13, noisy } as const;
        const parallel = await optimize({ ...problem, fitness: slowly }, { ...given, concurrency });
        expect(outcome(parallel)).toEqual(outcome(await optimize({ ...problem, fitness: oneMax }, given)));
        expect([seen.calls, seen.inFlight]).toEqual([parallel.evaluations + (parallel.unusedCalls ?? 0), 0]);
        expect(seen.calls).toBeLessThanOrEqual(given.maxEvaluations);
        expect(seen.most).toBeLessThanOrEqual(concurrency);
      },
    ),
  );
});

test('ten calls are really in flight at concurrency 10', async () => {
  const waiting: (() => void)[] = [];
  const released: number[] = [];
  const release = () => released.push(waiting.splice(0).map((done) => done()).length);
  const fitness = () =>
    new Promise<number>((done) => waiting.push(() => done(1)) === 1 && setTimeout(release));
  await optimize(
    { bits: 50, goal: 'maximize', fitness },
    { populationSize: 10, concurrency: 10, maxEvaluations: 41 },
  );
  // The lone call is a check for noise.
  expect(released).toEqual([10, 1, 10, 10, 10]);
});

test('workers share the work, and change no result in a run or a sweep', async () => {
  const source = `import { threadId } from 'node:worker_threads'; let greeted;
    export const bits = 30, goal = 'max', target = 24, sweep = { trials: 3 }, violation = async (x) => x[0] + x[1] - 1;
    export const fitness = (x) => ((greeted ??= console.log('thread', threadId) ?? 1), x.reduce((a, b) => a + b, 0));`;
  const { pbil } = workspace({ 'f.ts': source });
  const parallel = await pbil('run', 'f.ts', '--json', '--seed', '1', '--workers', '3', '--concurrency', '2');
  expect(outcome(parallel.json)).toEqual(outcome((await pbil('run', 'f.ts', '--json', '--seed', '1')).json));
  expect(new Set(parallel.stderr.match(/thread \d+/g)).size).toBe(3);
  const [one, two] = await Promise.all(
    ['1', '2'].map((workers) => pbil('sweep', 'f.ts', '--json', '--workers', workers)),
  );
  expect([two.json.cells[0].ert, two.json.cells[0].successes]).toEqual([one.json.cells[0].ert, 3]);
});

test.each(['throw new Error("boom")', 'return NaN', 'process.exit(1)'])(
  '%s on a worker fails as it would without one',
  async (statement) => {
    const source = ONE_MAX_FILE.replace(
      '  return',
      `  if (x.subarray(0, 6).every(Boolean)) ${statement};\n  return`,
    );
    const [serial, parallel] = await Promise.all(
      ['1', '2'].map((workers) => runSource(source, '--seed', '1', '--workers', workers)),
    );
    expect([parallel.status, parallel.json.failure.message, parallel.json.failure.location]).toEqual([
      1,
      serial.json.failure.message,
      serial.json.failure.location,
    ]);
    expect(outcome(parallel.json)).toEqual(outcome(serial.json));
  },
);

test.skipIf(process.platform === 'win32')(
  'programs that the function started end with the run, on workers too',
  async () => {
    const { pbil, path } = workspace({
      'f.ts': `import { spawn } from 'node:child_process'; import { appendFileSync } from 'node:fs';
      export const bits = 4, goal = 'max', fitness = () => (appendFileSync('pids', spawn('sleep', ['100']).pid + ' '), 1);`,
    });
    await pbil('run', 'f.ts', '--workers', '2', '--max-evaluations', '4');
    const pids = readFileSync(path('pids'), 'utf8').trim().split(' ').map(Number);
    expect(pids).toHaveLength(4);
    await expect.poll(() => pids.filter(isAlive), PATIENTLY).toEqual([]);
  },
);

test('the portable library says where workers are to be had', async () => {
  await expect(optimize({ bits: 3, goal: 'maximize', fitness: oneMax }, { workers: 2 })).rejects.toThrow(
    'pbil-lab/node',
  );
});

test('an instance and noise from Math.random are the same on every thread, across await, and after resuming', async () => {
  const { pbil, start } = workspace({
    'f.ts': `export const bits = 30, goal = 'max', options = { algorithm: 'pbil', seed: 3, maxEvaluations: 400 };
    const { random } = Math, weights = Array.from({ length: bits }, () => random() - 0.5);
    export async function fitness(x) {
      await new Promise((done) => setImmediate(done));
      if (Math.random() < 0.02 && ({ ...process.env }).FAIL) throw new Error('down');
      return x.reduce((sum, bit, i) => sum + bit * weights[i], 0) + Math.random();
    }`,
  });
  const outcome = async (...args) => {
    const { json } = await pbil(...args, '--json');
    // Like the seconds, this notice goes by the clock.
    const notices = json.notices.filter((notice) => !notice.includes('made this run slower'));
    return { ...json, notices, seconds: 0, options: 0, log: 0 };
  };
  const serial = await outcome('run', 'f.ts', '--no-log');
  expect(serial.best.samples).toBeGreaterThan(10);
  expect(await outcome('run', 'f.ts', '--no-log', '--workers', '2', '--concurrency', '3')).toEqual(serial);
  expect(await outcome('run', 'f.ts', '--no-log', '--concurrency', '4')).toEqual(serial);
  await start(['run', 'f.ts', '--log', 'run.jsonl'], { FAIL: '1' }).ended;
  expect(await outcome('resume', 'run.jsonl')).toEqual(serial);
});
