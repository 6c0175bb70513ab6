import { expect, test } from 'vitest';
import { readLog, readSweep, resultOf } from '../../dist/node.cjs';
import { summarizeCells } from '../../src/index.js';

test('a log of format 1 opens whole', async () => {
  const state = await readLog('test/stored/format-1.pbil.jsonl');
  expect(state.frames.map(({ evaluations }) => evaluations)).toEqual([0, 10, 20, 30, 40, 50, 60, 70, 80, 83]);
  expect([
    state.frames[9].paths.length,
    state.frames[9].probabilities[2],
    state.improvements.values.at(-1),
  ]).toEqual([10, 36_044, 149]);
  expect(resultOf(state)).toMatchObject({
    stopReason: 'maxEvaluations',
    evaluations: 83,
    options: { algorithm: 'pbil', cumulation: true, maxEvaluations: 83 },
    best: { bits: '1110000110', fitness: 149, evaluation: 27, values: { size: 149, kind: 'é' } },
    probabilities: expect.arrayContaining([0.7608515499999999]),
  });
});

test('a sweep of format 1 opens whole', async () => {
  const { plan, trials, mismatches } = await readSweep('test/stored/format-1.sweep');
  expect([trials.length, mismatches]).toEqual([6, []]);
  expect(summarizeCells(plan, trials)).toMatchObject([
    { name: 'learningRate=0.1', successes: 2, ert: 169.5 },
    { name: 'learningRate=0.5', successes: 2, ert: 166 },
  ]);
});
