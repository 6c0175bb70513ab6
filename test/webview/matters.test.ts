import { expect, test } from 'vitest';
import * as lesson from '../../media/templates/pure-drift.js';
import { importanceOf } from '../../src/analysis/importance.js';
import { checkAtAnswer } from '../../src/analysis/probe/at-answer.js';
import { analyze, flag, integer, optimize } from '../../src/index.js';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import { learntStretches, spreadOf } from '../../webview/plot/drift.js';
import { groupByMatter } from '../../webview/plot/matters.js';
import { parseMoment } from '../../webview/plot/moment.js';
import { bitRows } from '../../webview/plot/rows.js';

const framesOf = (...steps): any =>
  steps.map(([levels, more], i) => ({
    evaluations: 10 * i,
    generations: i,
    probabilities: Uint16Array.from(levels, (p: number) => p * PROBABILITY_SCALE),
    ...more,
  }));

function answerOf(roles, frames, start: any = {}, noisy = false) {
  const report: any = { noisy, bits: roles.map((role, bit) => ({ bit, role })) };
  const rows = bitRows({ bits: roles.length, ...start });
  const groups = groupByMatter(report, rows, learntStretches(start, frames, Infinity));
  return Object.fromEntries(groups.map(({ kind, names }) => [kind, names]));
}

test('a bit has drifted if it has no effect and has moved, wherever it began', () => {
  const frames = framesOf([[0.5, 0.5, 0.5, 0.1, 0.1, 0.5]], [[1, 1, 0.9, 0.1, 0.5, 1]]);
  const roles = ['one', 'undecided', 'neutral', 'neutral', 'neutral', 'masked'];
  expect(answerOf(roles, frames)).toEqual({ matters: '0-1', wandered: '2, 4', none: '3', masked: '5' });
  expect(answerOf(roles, frames, { labels: [...'abcdef'] }, true)).toMatchObject({
    matters: 'a',
    unknown: 'b',
  });
});

test('a bit that swings and comes back has drifted', () => {
  const frames = framesOf([[0.5, 0.5, 0.5]], [[0.01, 0.35, 0.4]], [[0.99, 0.65, 0.6]], [[0.5, 0.5, 0.5]]);
  expect(answerOf(Array(3).fill('neutral'), frames)).toEqual({ wandered: '0-1', none: '2' });
});

test('what was never feasible is not said to have no effect', async () => {
  const problem: any = {
    variables: { key: integer(0, 1e6), gain: flag(), idle: flag() },
    goal: 'maximize',
    violation: ({ key }) => Number(key !== 0),
    fitness: ({ gain }) => Number(gain),
  };
  const analyzer = analyze(problem);
  const ask = (query) => analyzer.ask('probe', { ...query, seed: 1 });
  const byBit = await ask({ probabilities: [0.5], bits: [20, 21] });
  expect(groupByMatter(byBit, bitRows({ bits: 22 } as any), [])).toMatchObject([
    { kind: 'unknown', count: 2 },
  ]);
  const drawn = await ask({ probabilities: [0.5], byVariable: true });
  const checked = await checkAtAnswer(drawn, '0'.repeat(22), ask);
  expect([drawn, checked].map(({ variables }) => variables!.slice(1).map(importanceOf))).toEqual([
    ['unknown', 'unknown'],
    ['masked', 'none'],
  ]);
});

test('shares, restarts and a given start are no drift', () => {
  const learning = (restarts) => ({ phase: 'learning', restarts });
  const frames = framesOf(
    [[0.5, 0.5], learning(0)],
    [[0.6, 0.9], learning(0)],
    [[1, 0.5], { phase: 'climbing', restarts: 0, among: 9 }],
    [[0.1, 0.5], learning(1)],
    [[0.9, 0.5], learning(2)],
  );
  expect(answerOf(['neutral', 'neutral'], frames)).toEqual({ none: '0', wandered: '1' });
  const adopted = framesOf([[0.5]], [[0.95]], [[0.9]]);
  expect(answerOf(['neutral'], adopted, { start: ['1'] })).toEqual({ none: '0' });
});

test('an effect that only the answer shows is not taken for none', async () => {
  const violation = (x) => 30 - x.slice(0, 30).reduce((ones, bit) => ones + bit, 0);
  const analyzer = analyze({ bits: 32, goal: 'maximize', violation, fitness: (x) => x[30] });
  const ask = (query) => analyzer.ask('probe', { ...query, seed: 1 });
  const drawn = await ask({ probabilities: [0.5] });
  const checked = await checkAtAnswer(drawn, '1'.repeat(32), ask);
  expect([drawn, checked].map(({ bits }) => bits.slice(30).map(({ role }) => role))).toEqual([
    ['undecided', 'undecided'],
    ['masked', 'neutral'],
  ]);
});

test('the same holds for variables', async () => {
  const problem: any = {
    variables: { key: integer(0, 1e6), gain: flag(), idle: flag() },
    goal: 'maximize',
    fitness: ({ key, gain }) => Number(key === 0 && gain),
  };
  const analyzer = analyze(problem);
  const ask = (query) => analyzer.ask('probe', { ...query, seed: 1 });
  const drawn = await ask({ probabilities: [0.5], byVariable: true });
  const { variables } = await checkAtAnswer(drawn, '0'.repeat(22), ask);
  expect([drawn.variables![1].masked, variables![1].masked, variables![2].masked]).toEqual([
    undefined,
    true,
    undefined,
  ]);
});

test('the lesson’s run follows the theory', async () => {
  const [first] = framesOf([Array(lesson.bits).fill(0.5)]);
  for (const generations of [50, 200, 1000]) {
    const { probabilities } = await optimize(lesson as any, { seed: 1, maxEvaluations: 2 * generations });
    const [frame] = framesOf([probabilities, { drift: 1 - (1 - 0.1 ** 2 / 2) ** generations }]);
    const { measured, expected } = spreadOf(first, frame);
    expect(Math.abs(measured / expected - 1)).toBeLessThan(0.15);
  }
});

test.each([
  [{ algorithm: 'cga' }, true],
  [{ algorithm: 'pbil', weights: 'signed' }, true],
  [{ algorithm: 'pbil' }, false],
  [{ algorithm: 'cga', ties: 'first' }, false],
  [{ algorithm: 'cga', cumulation: true }, false],
  [{ algorithm: 'umda' }, false],
  [{}, false],
])('with %o, whether the notice of ties offers ties: first is %s', async (options: any, offers) => {
  const flat: any = { bits: 30, goal: 'maximize', fitness: () => 0 };
  const { notices } = await optimize(flat, { ...options, seed: 1, maxEvaluations: 5000 });
  expect(notices[0]).toContain('No signal');
  expect(notices[0].includes("ties: 'first'")).toBe(offers);
});

test('a moment is read as the page and its axes write it', () => {
  const texts = ['12,500', ' 12 500 evaluations', '12.5K', '1.25e4', '12_500', '12,5', '', '-1', 'end'];
  expect(texts.map(parseMoment)).toEqual([...Array(5).fill(12_500), ...Array(4).fill(undefined)]);
});
