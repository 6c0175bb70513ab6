import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareWithAnswer } from '../../src/format/what-if.js';
import type { RunState } from '../../src/records/state.js';
import type { Objective } from '../../src/space/objectives.js';
import { tradeOffOf } from '../../webview/plot/trade-off.js';

const objectives: Objective[] = [
  { name: 'cost', goal: 'minimize' },
  { name: 'gain', goal: 'maximize' },
];

/** Member i has the string of i. */
function runWith(points: number[][]): RunState {
  const front = {
    evaluations: points.length,
    found: Float64Array.from(points, (_, i) => i + 1),
    values: Float64Array.from(points.flat()),
    strings: Uint8Array.from(points, (_, i) => i),
  };
  return { start: { bits: 8, objectives }, best: null, fronts: [front] } as unknown as RunState;
}

const rising = (length: number) =>
  fc
    .uniqueArray(fc.integer({ min: -50, max: 50 }), { minLength: length, maxLength: length })
    .map((values) => values.sort((a, b) => a - b));
const fronts = fc
  .integer({ min: 1, max: 12 })
  .chain((size) => fc.tuple(rising(size), rising(size)))
  .map(([costs, gains]) => costs.map((cost, i) => [cost, gains[i]]));

test('under a limit the answer is the best that meets it, or else the nearest', () => {
  fc.assert(
    fc.property(fronts, fc.integer({ min: -60, max: 60 }), (points, limit) => {
      const cases = [
        { limits: [limit, null], best: points.findLast(([cost]) => cost <= limit), nearest: points[0] },
        { limits: [null, limit], best: points.find(([, gain]) => gain >= limit), nearest: points.at(-1)! },
      ];
      for (const { limits, best, nearest } of cases) {
        const [cost, gain] = best ?? nearest;
        expect(tradeOffOf(runWith(points), { limits })).toMatchObject({
          reason: best ? 'limited' : 'nearest',
          answer: { objectives: { cost, gain } },
        });
      }
    }),
    { seed: 1 },
  );
});

test('a pick that is measured again shows its new values', () => {
  const picked = tradeOffOf(
    runWith([
      [1, 1],
      [2, 2],
    ]),
    { limits: [null, 2] },
  )?.answer;
  expect(
    tradeOffOf(
      runWith([
        [1, 1],
        [3, 4],
      ]),
      { picked },
    )?.answer?.objectives,
  ).toEqual({ cost: 3, gain: 4 });
});

test.each([
  [3, 1, 'It is beaten by 2 solutions on the front.', false],
  [2, 2 + 1e-15, 'It ties with a solution on the front.', false],
  [0, 0, 'It would join the front.', true],
  [1, 2, 'It would join the front, and beats 2 solutions on it.', true],
])('an edit with cost %d and gain %d: %s', (cost, gain, ending, isPromising) => {
  const scoreOf = (values: Record<string, number>) => ({
    fitness: values.cost,
    violation: 0,
    objectives: values,
  });
  const front = {
    objectives,
    points: [
      [1, 1],
      [2, 2],
      [5, 5],
    ],
  };
  const verdict = compareWithAnswer(scoreOf({ cost, gain }), scoreOf({ cost: 2, gain: 2 }), {
    goal: 'minimize',
    noisy: false,
    front,
  });
  expect(verdict.text.slice(-ending.length)).toBe(ending);
  expect(verdict.isPromising).toBe(isPromising);
});
