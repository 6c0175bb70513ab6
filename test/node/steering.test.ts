import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { readLog, resumeRun, startRun } from '../../dist/node.cjs';
import { describeHoldingCost } from '../../src/format/hold.js';
import { resultOf } from '../../src/format/result.js';
import { applyEvent, initialState, type RunState } from '../../src/records/state.js';
import { spreadOf } from '../../webview/plot/drift.js';
import { bandBit, placementsOf } from '../../webview/plot/neutral-band.js';
import { PATIENTLY, workspace } from '../support/workspace.js';

const BITS = `export const bits = 40, goal = 'maximize';
export const fitness = (x) => x.slice(0, 20).reduce((a, b) => a + b);`;
const NOISY = `${BITS.replace('a + b)', 'a + b) + Math.random()')} export const noisy = true;`;
const VARIABLES = `import { integer, permutation } from 'pbil-lab';
export const goal = 'minimize', variables = { n: integer(0, 9), order: permutation(6) };
export const fitness = ({ n, order }) => n + order[0];`;
const OPTIONS = { algorithm: 'pbil', seed: 7, maxEvaluations: 3000 };
const PLAN = [
  { evaluations: 95, changes: { learningRate: 0.3, populationSize: 25 } },
  { evaluations: 400, changes: { cumulation: true, margin: 0.05 } },
  { evaluations: 900, changes: { probabilities: 0.5 } },
  { evaluations: 1500, changes: { cumulation: false, populationSize: 4 } },
];

function start(source: string, request = {}) {
  const files = workspace({ 'f.ts': source });
  const log = files.path('f.pbil.jsonl');
  const live = {} as { state: RunState };
  const run = startRun(
    { file: files.path('f.ts'), options: OPTIONS, log: { path: log }, ...request },
    (message) => {
      if (message.type === 'start') live.state = initialState(message);
      else if (live.state) applyEvent(live.state, message);
    },
  );
  onTestFinished(() => (run.stop(), run.done));
  return { run, live, log };
}

/** All that does not depend on the clock. */
function courseOf({ frames, points, steering, best, end }: RunState) {
  const timeless = (moment: object) => ({ ...moment, seconds: 0 });
  return {
    frames: frames.map(timeless),
    points: points.map(timeless),
    steering,
    best,
    end: end?.probabilities,
  };
}

test('a paused run finishes its generation, shows the change, and stays paused', async () => {
  const { run, live } = start(BITS, { pace: { speedLimit: 0.01 } });
  await expect.poll(() => live.state?.latest?.evaluations, PATIENTLY).toBe(1);
  run.setPace({ paused: true, speedLimit: null });
  expect(await run.steer({ populationSize: 20, probabilities: { 3: 1, 4: 0.25 } })).toBe(true);
  expect(await run.steer({ margin: 0.1 })).toBe(true);
  expect(await run.steer({ margin: 0.1 })).toBe(true);
  const { steering, frames } = live.state;
  expect(steering).toMatchObject([
    {
      evaluations: 10,
      changes: { populationSize: 20, selectionSize: 4, probabilities: { 3: 0.9975, 4: 0.25 } },
    },
    { evaluations: 10, changes: { margin: 0.1 } },
  ]);
  expect(frames.map(({ evaluations }) => evaluations)).toEqual([0, 10]);
  expect(frames[1].mean).toBeGreaterThan(0);
  expect(frames[1].probabilities[3] / 65_534).toBeCloseTo(0.9, 4);
  expect(frames[1].probabilities[4] / 65_534).toBeCloseTo(0.25, 4);
  run.step();
  // One evaluation is a check for noise.
  await expect.poll(() => live.state.latest?.evaluations, PATIENTLY).toBe(31);
});

test('changes that do not fit are refused, and the run goes on', async () => {
  const { run, live } = start(BITS, { options: { ...OPTIONS, algorithm: 'cga' }, pace: { paused: true } });
  for (const [changes, message] of [
    [{ populationSize: 8 }, /cga always has populationSize 2/],
    [{ seed: 1 }, /seed cannot change/],
    [{ learningRate: 2 }, /learningRate must be/],
    [{ probabilities: { 40: 0.5 } }, /no bit '40'/],
    [{ learningRate: 0.5, probabilities: { 0: NaN } }, /from 0 to 1/],
    [null, /must be an object/],
  ] as const)
    await expect(run.steer(changes)).rejects.toThrow(message);
  run.setPace({ paused: false, speedLimit: null });
  await run.done;
  expect(await run.steer({ margin: 0 })).toBe(false);
  const plain = start(BITS, { options: { ...OPTIONS, algorithm: 'cga' } });
  await plain.run.done;
  expect(courseOf(live.state)).toEqual(courseOf(plain.live.state));
});

test('the changes of a live run give the same run again, and its log reopens as it was', async () => {
  const first = start(BITS, { pace: { speedLimit: 300 } });
  for (const { changes } of PLAN) {
    const before = first.live.state?.latest?.evaluations ?? 0;
    await expect.poll(() => first.live.state?.latest?.evaluations ?? 0, PATIENTLY).toBeGreaterThan(before);
    await first.run.steer(changes);
  }
  first.run.setPace({ paused: false, speedLimit: null });
  await first.run.done;
  const logged = await readLog(first.log);
  expect(logged.steering).toHaveLength(PLAN.length);
  expect(courseOf(logged)).toEqual(courseOf(first.live.state));
  const again = start(BITS, { steering: logged.steering });
  await again.run.done;
  expect(courseOf(again.live.state)).toEqual(courseOf(logged));
});

test.each([
  ['bits', BITS],
  ['variables', VARIABLES],
  ['noise', NOISY],
])('a steered run of %s resumes exactly, from a checkpoint or without one', async (_, source) => {
  const whole = start(source, { steering: PLAN });
  const stopped = start(source, { steering: PLAN, pace: { speedLimit: 3000 } });
  await expect.poll(() => stopped.live.state?.steering?.length, PATIENTLY).toBe(PLAN.length);
  stopped.run.stop();
  await Promise.all([whole.run.done, stopped.run.done]);
  const expected = courseOf(await readLog(whole.log));
  // As a run leaves it that is killed before its first checkpoint.
  const lines = readFileSync(whole.log, 'utf8').split(/(?<=\n)/);
  writeFileSync(
    whole.log,
    lines.slice(0, lines.findLastIndex((line) => line.includes('"type":"steer"')) + 1).join(''),
  );
  for (const { log } of [stopped, whole]) {
    await resumeRun({ log }, () => undefined).done;
    expect(courseOf(await readLog(log))).toEqual(expected);
  }
});

test('held bits keep their values, and the others are set by their own index', async () => {
  const { run, live } = start(BITS, { options: { ...OPTIONS, hold: { 0: 1 } }, pace: { paused: true } });
  await expect(run.steer({ probabilities: { 0: 0.5 } })).rejects.toThrow(/not held/);
  await run.steer({ probabilities: 0.25, cumulation: true });
  await run.steer({ probabilities: { 0: 0, 2: 0.75 } });
  const shown = Array.from(live.state.frames[0].probabilities.slice(0, 4), (level) =>
    (level / 65_534).toFixed(2),
  );
  expect(shown).toEqual(['1.00', '0.25', '0.75', '0.25']);
});

test('a branch repeats a run up to its moment, pauses, and takes its own changes from there', async () => {
  const first = start(BITS, { steering: PLAN });
  await first.run.done;
  const { frames, steering = [] } = first.live.state;
  const at = frames[40].evaluations;
  const branch = start(BITS, {
    steering: steering.filter(({ evaluations }) => evaluations <= at),
    pace: { paused: true },
    paceFrom: at,
  });
  await branch.run.steer({ cumulationThreshold: 3 });
  expect(branch.live.state.steering?.map(({ evaluations }) => evaluations)).toEqual([
    steering[0].evaluations,
    steering[1].evaluations,
    at,
  ]);
  expect(courseOf(branch.live.state).frames).toEqual(courseOf(first.live.state).frames.slice(0, 41));
});

test('the neutral band stays true through changes of the rule, of probabilities and of hold', async () => {
  const half = Object.fromEntries(Array.from({ length: 2000 }, (_, bit) => [bit, 0.3]));
  const { run, live } = start("export const bits = 4000, goal = 'maximize', fitness = () => 0;", {
    options: { ...OPTIONS, ties: 'first', margin: 0, learningRate: 0.05, maxEvaluations: 1900 },
    steering: [
      { evaluations: 300, changes: { hold: Object.fromEntries(Object.keys(half).map((bit) => [bit, 1])) } },
      { evaluations: 500, changes: { learningRate: 0.15, populationSize: 20 } },
      { evaluations: 700, changes: { hold: { 0: 0 } } },
      { evaluations: 850, changes: { hold: {} } },
      { evaluations: 1000, changes: { probabilities: half } },
      { evaluations: 1400, changes: { probabilities: 0.5, populationSize: 5 } },
    ],
  });
  await run.done;
  const [{ frames }, placements] = [live.state, placementsOf(live.state)];
  const ratios = frames
    .map((frame) => spreadOf(frames[0], frame, placements))
    // A frame's rounding, of up to 0.004, is much of a first step.
    .filter(({ expected }) => expected > 0.01)
    .map(({ measured, expected }) => measured / expected);
  expect(ratios.length).toBeGreaterThan(100);
  for (const ratio of ratios) expect(Math.abs(ratio - 1)).toBeLessThan(0.08);
  expect([[], [1, 2], [0, 2500]].map((selected) => bandBit(placements, selected, 4000))).toEqual([
    { bit: 2000, isShared: false },
    { bit: 1, isShared: true },
    { bit: 2500, isShared: false },
  ]);
});

test.each(['auto', 'gomea', 'annealing'])(
  'a branch of %s is the same up to its moment, and holds from there',
  async (algorithm) => {
    const options = { ...OPTIONS, algorithm };
    const first = start(BITS, { options });
    await first.run.done;
    const before = courseOf(first.live.state).frames.filter(({ evaluations }) => evaluations < 1000);
    const at = before.pop()!.evaluations;
    const branch = start(BITS, { options, pace: { paused: true }, paceFrom: at });
    await branch.run.steer({ hold: { 0: 0 } });
    expect(branch.live.state.steering?.[0].evaluations).toBe(at);
    expect(before.length).toBeGreaterThan(3);
    expect(courseOf(branch.live.state).frames.slice(0, before.length)).toEqual(before);
  },
);

const HOLDS = [
  { evaluations: 300, changes: { hold: { 0: 0, 1: 0 } } },
  { evaluations: 700, changes: { hold: {} } },
  { evaluations: 1100, changes: { hold: { 2: 0, 3: 0, 4: 0 } } },
];

test.each([
  ['auto', BITS],
  ['pbil', BITS],
  ['auto', NOISY],
])(
  'a run of %s whose hold changed resumes exactly, and ends with the held values',
  async (algorithm, source) => {
    const request = { steering: HOLDS, options: { ...OPTIONS, algorithm } };
    const whole = start(source, request);
    const stopped = start(source, { ...request, pace: { speedLimit: 1500 } });
    await expect.poll(() => stopped.live.state?.steering?.length, PATIENTLY).toBe(HOLDS.length);
    stopped.run.stop();
    await Promise.all([whole.run.done, stopped.run.done]);
    await resumeRun({ log: stopped.log }, () => {}).done;
    const logged = await readLog(whole.log);
    expect(courseOf(await readLog(stopped.log))).toEqual(courseOf(logged));
    expect(courseOf(whole.live.state)).toEqual(courseOf(logged));
    expect(new Set(logged.top.map(({ bits }) => bits.slice(2, 5)))).toEqual(new Set(['000']));
    if (source === BITS) expect(logged.best.fitness).toBe(17);
  },
);

test('a paused run answers a hold at once, gets its answer back when let go, and proves the held problem', async () => {
  const options = { seed: 1, maxEvaluations: 20_000 };
  const { run, live } = start(VARIABLES, { options, pace: { paused: true }, paceFrom: 300 });
  await expect.poll(() => live.state?.best?.fitness, PATIENTLY).toBe(0);
  await expect(run.steer({ hold: { n: 10 } })).rejects.toThrow('n must be a whole number from 0 to 9');
  await run.steer({ hold: { n: 4 } });
  await expect.poll(() => live.state.best?.fitness, PATIENTLY).toBe(4);
  expect(describeHoldingCost(live.state)).toBe('Holding has cost 4 so far, against 0 before it');
  await run.steer({ hold: {} });
  await expect.poll(() => live.state.best?.fitness, PATIENTLY).toBe(0);
  expect(describeHoldingCost(live.state)).toBeUndefined();
  await run.steer({ hold: { n: 2 } });
  run.setPace({ paused: false, speedLimit: null });
  await run.done;
  expect(resultOf(live.state)).toMatchObject({
    hold: { n: 2 },
    best: { fitness: 2 },
    standing: 'with n = 2 held: proved optimal, all 720 settings tried',
  });
});

test('a hold that is planned at the beginning comes after the known solutions, even if they meet the target', async () => {
  const { run, live } = start(`${BITS} export const target = 20;`, {
    start: '1'.repeat(40),
    steering: [{ evaluations: 0, changes: { hold: { 0: 0 } } }],
  });
  await run.done;
  expect(describeHoldingCost(live.state)).toBe('Holding cost 1, against 20 before it');
});

test('a hold waits for what was asked ahead, and its log replays the run', async () => {
  const options = { seed: 7, maxEvaluations: 400, batchSize: 8, ahead: 24, workers: 2, methods: ['walking'] };
  const first = start(BITS, { options, pace: { paused: true }, paceFrom: 30 });
  await expect.poll(() => first.live.state?.latest?.evaluations, PATIENTLY).toBeGreaterThanOrEqual(30);
  await expect(first.run.steer({ hold: { 40: 0 } })).rejects.toThrow();
  await first.run.steer({ hold: { 0: 0 } });
  first.run.setPace({ paused: false, speedLimit: null });
  await first.run.done;
  const { steering, best, end } = first.live.state;
  expect([best?.bits[0], end?.evaluations, end?.unusedCalls]).toEqual(['0', 400, undefined]);
  expect(steering?.[0].evaluations).toBeGreaterThan(50);
  const again = start(BITS, { options, steering });
  await again.run.done;
  expect(courseOf(again.live.state)).toEqual(courseOf(first.live.state));
});
