import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatP } from '../../src/format/sweep-phrases.js';
import { jointCurvesOf, summarizeSweep } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { friedman } from '../../src/statistics/friedman.js';
import { ranksOf } from '../../src/statistics/ranks.js';
import { signedRanks } from '../../src/statistics/signed-ranks.js';
import { cell, suite, sweep, times, trial } from '../export/fixtures.js';

const FAILED = trial({}, { stopReason: 'error', failure: { message: 'no' } });
const abc = (changes = {}) => ['a', 'b', 'c'].map((name) => cell(name, changes));
const verdictOf = (trials, changes = {}) =>
  summarizeSweep(sweep(abc(changes).slice(0, trials.length), trials)).verdict;

test('the tests over problems agree with SciPy', () => {
  expect(signedRanks([1, -1, 2, 2, 3, -4, 5, 5, 5, 0]).p).toBeCloseTo(0.07421875, 12);
  expect(signedRanks(Array.from({ length: 60 }, (_, i) => (i % 7) - 2.5)).p).toBeCloseTo(0.1569759425, 7);
  const { statistic, p } = friedman(
    Array.from({ length: 20 }, (_, i) => ranksOf([i % 3, 1, (i % 4) + 1, 2])),
  );
  expect(statistic).toBeCloseTo(35.449704142, 9);
  expect(p / 9.788387756e-8).toBeCloseTo(1, 5);
});

test('with few problems p is the share of arrangements, where χ² would claim a difference', () => {
  const unanimous = (count) => Array.from({ length: count }, () => [1, 2, 3]);
  expect(friedman(unanimous(3)).p).toBeCloseTo(1 / 36, 12);
  expect(friedman(unanimous(2)).p).toBeCloseTo(1 / 6, 12);
  // One winner among ten, twice: χ² gives 0.035.
  const oneWinner = ranksOf([0, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
  expect(friedman([oneWinner, oneWinner]).p).toBeCloseTo(0.1, 1.7);
  expect(signedRanks([1, 2, 3, 4, 5]).p).toBe(1 / 16);
});

test.each([
  [
    [times(10, 10), times(10, 50), times(10, 90)],
    '“a” is best: it beats each of the other 2 (p < 0.001). It reached the target in 10 of 10 trials, after a median of 14.5 evaluations.',
  ],
  [
    [times(10, 11), times(10, 10), times(10, 90)],
    '“b” leads, but 10 trials each cannot tell it from “a”; it beats “c” (p < 0.001).',
  ],
  [[times(3, 10), times(3, 50)], '“a” leads, but 3 trials each are too few to tell it from “b”.'],
  [[times(9, 10), times(9, 10), times(9, 90)], '“a” ties for first with “b”, and beats “c”'],
  [
    [
      times(200, 0).map(() => trial({ 20: 4 })),
      [...Array(125).fill(trial({ 10: 4 })), ...times(75, 90)],
      times(200, 0).map(() => trial({ 30: 4 })),
    ],
    '“a” leads by its mean rank, but loses to “b” head to head (p < 0.001).',
  ],
  [[times(5, 10), times(5, 10)], 'None of the 2 is ahead of the others.'],
  [[[FAILED], [FAILED]], 'Every trial failed, so none is best.'],
  [[[FAILED, FAILED], times(2, 10)], 'Failed trials (2 of 4) rank last.'],
  [[times(10, 10), times(2, 50), []], 'With 12 of 30 trials finished, this may change.'],
  [[times(10, 10), []], 'Too few trials have finished to compare.'],
  [[[trial({ 9: 3 })], [trial({ 1: 2 })]], 'Its mean best is 3. No trial reached the target.'],
  [[[trial({ 9: 3 }, { twoScores: [1, 2] })], [trial({ 1: 2 })]], 'single measurements (1 of 2) may be luck'],
])('verdict %#', (trials, expected) => {
  expect(verdictOf(trials)).toContain(expected);
});

test('without a target, results that are equal but for rounding rank by how soon they were found', () => {
  const found = (from, value) => times(8, from).map(({ evaluations }) => trial({ [evaluations]: value }));
  const trials = [found(50, 0.1 + 0.2), found(10, 0.3), found(1, 0.2)];
  const { cells, verdict } = summarizeSweep(sweep(abc({ target: undefined }), trials));
  expect(cells).toMatchObject([{ beaten: true }, { best: true, foundAt: 13.5 }, { beaten: true }]);
  expect(verdict).toMatch(/^“b” is best.*Equal results rank by how soon they were found/);
});

test('speed does not make up for worse results', () => {
  const steady = times(20, 100).map(({ evaluations }) => trial({ [evaluations]: 3 }));
  const hasty = times(20, 1).map(({ evaluations }, k) => trial({ [evaluations]: k < 11 ? 3 : 2 }));
  expect(verdictOf([hasty, steady], { target: undefined })).toMatch(/^“b” is best/);
});

test('each size has its own best, and the verdict is of the largest', () => {
  const cells = [4, 8].flatMap((bits) => ['a', 'b'].map((name) => cell(name, { bits, point: { bits } })));
  const { verdict } = summarizeSweep(sweep(cells, [times(8, 1), times(8, 20), times(8, 90), times(8, 50)]));
  expect(verdict).toMatch(/^At 8 bits: “b” is best.* At 4 bits another comes first\.$/);
});

test('of equal cells, one is said to be beaten in under 5% of sweeps', () => {
  const random = new Random(1);
  const draw = () => Array.from({ length: 12 }, () => trial({ [1 + Math.floor(99 * random.uniform())]: 4 }));
  const cells = [1, 2, 3, 4, 5, 6].map((rate) => cell(rate % 2 ? 'a' : 'b', { point: { rate } }));
  const claims = Array.from({ length: 400 }, () => summarizeSweep(sweep(cells, cells.map(draw)))).filter(
    (summary) => summary.cells.some(({ beaten }) => beaten),
  );
  expect(claims.length).toBeLessThan(20);
});

test.each([9, 40])('%i cells are judged by one correction, wherever they lie in the grid', (count) => {
  const cells = Array.from({ length: count }, (_, i) =>
    cell('abc'[i % 3], { point: { rate: Math.floor(i / 3) } }),
  );
  const trials = cells.map((_, i) => times(10, i === 4 ? 1 : 20 + i));
  const summary = summarizeSweep(sweep(cells, trials));
  const others = summary.cells.filter(({ best }) => !best);
  expect(others.filter(({ beaten }) => beaten)).toHaveLength(count - 1);
  const listed = summary.tests.filter(({ cells }) => cells.includes(4)).map(({ adjustedP }) => adjustedP);
  expect(others.map(({ versusBest }) => versusBest)).toEqual(listed);
  for (const p of listed) expect(p).toBeCloseTo((count * (count - 1)) / 184_756, 12);
});

test('each problem is judged by its own goal, and corrected for its own tests', () => {
  const results = suite(8, (problem, entry) => times(6, 0).map((_, k) => trial({ 1: 10 * entry + k + 5 })), {
    goal: (problem) => (problem < 7 ? 'minimize' : 'maximize'),
    target: () => undefined,
  });
  const { contests, tests, overall, verdict } = summarizeSweep(results);
  expect(contests.map(({ best }) => best[0] % 3)).toEqual([0, 0, 0, 0, 0, 0, 0, 2]);
  expect(tests[0].adjustedP).toBeCloseTo((3 * 2) / 924, 12);
  expect(overall!.entries).toMatchObject([
    { name: 'a', meanRank: 1.25, wins: 7, best: true },
    { name: 'b', meanRank: 2, wins: 0, beaten: false },
    { name: 'c', meanRank: 2.75, wins: 1 },
  ]);
  expect(verdict).toMatch(/^“a” leads, but 8 problems cannot tell it from “b” and “c”\. Its mean rank/);
});

test('a verdict over problems needs enough of them', () => {
  const over = (problems) => summarizeSweep(suite(problems, (_, entry) => times(5, 10 + 20 * entry))).verdict;
  expect(over(2)).toContain('“a” leads, but 2 problems show no clear difference (p = 0.17).');
  expect(over(8)).toContain('“a” is best: it beats each of the other 2 (p ≤ 0.024).');

  const { plan } = suite(5, (_, entry) => times(5, 10 + 20 * entry));
  const pair = sweep(
    plan.cells.filter((_, index) => index % 3 < 2),
    Array.from({ length: 10 }, (_, index) => times(5, 10 + 20 * (index % 2))),
    { problems: plan.problems },
  );
  expect(summarizeSweep(pair).verdict).toContain(
    '“a” leads, but 5 problems are too few to be sure (p = 0.063).',
  );
});

test('the joint ECDF weighs each problem the same, with or without a target', () => {
  const { plan, trials } = suite(
    3,
    (problem, entry) =>
      problem === 0 ? times(1, 10) : problem === 1 ? [1, 2, 3].map(() => trial({ 1: 0, 5: entry })) : [],
    { target: (problem) => (problem === 0 ? 4 : undefined) },
  );
  const { entries, ...curves } = jointCurvesOf(plan, trials)!;
  expect(curves).toMatchObject({ problems: 2, problemsWithTarget: 1 });
  expect(entries.map(({ reachedLevels }) => reachedLevels.at(-1))).toEqual(
    [1, 26, 51].map((levels) => expect.closeTo((1 + levels / 51) / 2, 12)),
  );
  expect([entries[0].reached![0], entries[0].reached!.at(-1)]).toEqual([0, 1]);
});

test('a printed p is never below the true one, nor on the other side of 0.05', () => {
  fc.assert(
    fc.property(
      fc.double({ min: 0, max: 1, noNaN: true }).chain((p) => fc.constantFrom(p, 0.0499)),
      (p) => {
        const text = formatP(p);
        const shown = Number(text.replace('< ', ''));
        expect(shown).toBeGreaterThanOrEqual(p - 1e-9);
        expect(text.startsWith('<') || shown < 0.05).toBe(p < 0.05);
      },
    ),
  );
});
