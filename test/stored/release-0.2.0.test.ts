// Release 0.2.0 wrote the files in 0.2.0/, of format 2, which hold their own source. Never regenerate them.
import { expect, test } from 'vitest';
import { readLog, readSweep, resultOf } from '../../dist/node.cjs';
import { readLogEnds } from '../../src/node/log/ends.js';
import { recordedEvaluations } from '../../src/records/evaluations.js';

const stored = (name) => `test/stored/0.2.0/${name}.pbil.jsonl`;
const outcomesOf = (trials) =>
  trials.map(({ evaluations, best }) => `${best.fitness}@${evaluations}`).join(' ');

test.each([
  [
    'variables',
    12,
    'maxEvaluations',
    100,
    { fitness: 6.25, values: { order: [...'cbaé'], team: [0, 1], colours: ['red', null] } },
  ],
  ['equal-items', 7, 'maxEvaluations', 60, { fitness: 2, values: { line: [...'ggrrbb'] } }],
  ['linked', 205, 'maxEvaluations', 1200, { bits: '1'.repeat(40), fitness: 20 }],
  ['exhausted', 4, 'exhausted', 17, { bits: '1111', fitness: 2 }],
  ['noisy', 14, 'maxEvaluations', 120, { fitness: 8.52749905776116, samples: 27 }],
  ['own', 7, 'maxEvaluations', 60, { fitness: 18, evaluation: 15 }],
])('the %s log opens whole', async (name, frames, stopReason, evaluations, best) => {
  const state = await readLog(stored(name));
  expect(state.frames).toHaveLength(frames);
  expect(resultOf(state)).toMatchObject({ stopReason, evaluations, best });
  expect([...recordedEvaluations(state)]).toHaveLength(evaluations);
  expect((await readLogEnds(stored(name))).end).toEqual(state.end);
});

test('each log keeps what sets it apart', async () => {
  const [variables, linked, exhausted, own] = await Promise.all(
    ['variables', 'linked', 'exhausted', 'own'].map((name) => readLog(stored(name))),
  );
  expect([variables.frames.at(-1).chances.length, variables.start.start.length]).toEqual([60, 1]);
  expect([...recordedEvaluations(variables)].filter(({ failure }) => failure === 'too large')).toHaveLength(
    7,
  );
  expect(linked.interactions.groups.toSorted(([a], [b]) => a - b)).toEqual(
    Array.from({ length: 20 }, (_, pair) => [2 * pair, 2 * pair + 1]),
  );
  expect([exhausted.end.solutions, exhausted.top.length]).toEqual([16, 10]);
  // It was resumed, and its fitness counts the ones.
  expect(own.start).toMatchObject({ shares: true, options: { params: { size: 10 } } });
  for (const { bits, fitness } of recordedEvaluations(own)) expect(bits.filter(Boolean).length).toBe(fitness);
});

test('the plain sweep opens whole, with its drift', async () => {
  const { trials, mismatches } = await readSweep('test/stored/0.2.0/plain.sweep');
  expect([outcomesOf(trials), mismatches]).toEqual(['12@146 9@200 8@200 7@200 11@200 12@172', []]);
  expect(trials[3].drift).toEqual({
    fixed: 10,
    fixedAt: { first: 31, median: 62, last: 172 },
    ends: 'dddddff85885',
  });
});

test('the sweep that gained a trial and a problem, and changed a configuration, opens whole', async () => {
  const { plan, trials, mismatches } = await readSweep('test/stored/0.2.0/grown.sweep');
  expect([plan.problems.map(({ name }) => name), plan.earlier.length, mismatches]).toEqual([
    ['F1', 'order', 'F2'],
    1,
    [],
  ]);
  expect(
    plan.cells.map(({ name }, index) => [name, outcomesOf(trials.filter(({ cell }) => cell === index))]),
  ).toEqual([
    ['F1: pbil', '9@60 10@51 9@60'],
    ['F1: rls', '10@22 10@29 10@12'],
    ['order: pbil', '1@60 1@60 1@60'],
    ['order: rls', '1@60 1@60 1@60'],
    ['F2: pbil', '6@60 6@60 8@60'],
    ['F2: rls', '8@28 8@31 8@33'],
  ]);
});
