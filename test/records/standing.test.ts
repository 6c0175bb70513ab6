import { expect, test } from 'vitest';
import { standingOf } from '../../src/format/standing.js';

const BEST = { bits: '01', fitness: 5, violation: 0, evaluation: 100 };
const of = (end, { best = {}, start = {}, points = [] } = {}) =>
  standingOf({
    start: { options: {}, ...start },
    points,
    best: { ...BEST, ...best },
    end: { stopReason: 'maxEvaluations', evaluations: 1000, ...end },
  } as any);

test('only a whole space without noise or failures proves anything', () => {
  const all = { stopReason: 'exhausted', solutions: 4 };
  expect(of(all)).toBe('proved optimal, all 4 strings tried');
  expect(of(all, { best: { fitness: null } })).toBe('proved infeasible, all 4 strings tried');
  expect(of({}, { best: { fitness: null } })).toBeUndefined();
  expect(of({ ...all, stopReason: 'converged', failedEvaluations: 2 })).toMatch(
    /^the best that could .* 2 calls failed$/,
  );
  expect(of({ reached: 3, restarts: 4 }, { best: { samples: 9 } })).toMatch(/^an estimate under noise/);
});

test('a single start says how long ago it improved', () => {
  const once = { reached: 1, restarts: 0 };
  expect(of(once, { best: { evaluation: 950 } })).toBe(
    'found once and not improved in the last 50 evaluations',
  );
  expect(of(once, { best: { evaluation: 1000 } })).toBe('found once and improved by the last evaluation');
  expect(of(once, { best: { evaluation: 999 } })).toBe('found once and not improved in the last evaluation');
  expect(of(once)).toBe('found once and not improved in the last 900 evaluations');
  expect(of({})).toBe('not proved optimal, and not improved in the last 900 evaluations');
  expect(of(once, { start: { start: ['01'] } })).toMatch(/^given as a start, and not improved/);
});

test.each([
  ['has just begun', 950, 4, '4 of 5'],
  ['has had its time', 700, 4, '4 of 6'],
  ['has reached the best already', 950, 3, '4 of 6'],
])('the last start %s', (_, evaluations, reached, expected) => {
  const points = [{ evaluations, restarts: 4, reached, best: 5 }];
  expect(of({ reached: 4, restarts: 5 }, { points })).toBe(`reached by ${expected} independent restarts`);
});
