// Release 0.3.0 wrote the files in 0.3.0/, of format 3, which hold their own source. Never regenerate them.
import { expect, test } from 'vitest';
import { readLog, readSweep, resultOf } from '../../dist/node.cjs';

const open = (name) => readLog(`test/stored/0.3.0/${name}.pbil.jsonl`);
const FRONT = [21, 20, 18, 15, 11, 6, 0].map((value, k) => [value, 6 - k]);

test('a log of a front opens whole', async () => {
  const { stopReason, front, best } = resultOf(await open('front'));
  expect([stopReason, best.bits]).toEqual(['exhausted', '000011']);
  expect(front.map(({ objectives }) => [objectives.value, objectives.count])).toEqual(FRONT);
});

test('a steered log of the new kinds of variable opens whole, with its drawing', async () => {
  const state = await open('kinds');
  expect(resultOf(state)).toMatchObject({
    evaluations: 60,
    steering: [{ changes: { cumulation: true } }, { changes: { hold: { line: ['r', 'g', 'r'] } } }],
    best: {
      violations: { first: -1, second: 0 },
      values: {
        vans: [
          [1, 2],
          [4, 3, 0],
        ],
        line: ['r', 'g', 'r'],
        podium: [0, 3],
        model: { kind: 'line', slope: 0.5139334519287124 },
        extras: [false],
        mix: [0.6130524025027169, 0.3869475974972831],
      },
    },
  });
  expect([state.frames.length, state.end.drawing.svg]).toEqual([
    7,
    expect.stringContaining('width="0.6130524025027169"'),
  ]);
});

test('a log of told scores opens whole, with its history and its correction', async () => {
  expect(resultOf(await open('told'))).toMatchObject({
    stopReason: 'waiting',
    failedEvaluations: 1,
    top: [
      { id: 1, fitness: 7.5 },
      { given: true, fitness: 6.5 },
      { id: 4, fitness: 3 },
    ],
    waiting: [{ id: 3, values: { celsius: 225 } }],
  });
});

test('a sweep of fronts opens whole', async () => {
  const { trials, mismatches } = await readSweep('test/stored/0.3.0/front.sweep');
  expect([trials.length, mismatches]).toEqual([4, []]);
  expect(trials.find(({ cell, trial }) => cell + trial === 0).front.points).toEqual(FRONT);
});
