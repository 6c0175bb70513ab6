import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { driftMeasures } from '../../src/format/sweep-phrases.js';
import { choice, summarizeCells } from '../../src/index.js';
import { checkProblem } from '../../src/problem/problem.js';
import { watchDrift } from '../../src/search/drift-watch.js';
import { Search } from '../../src/search/search.js';
import { trialOf } from '../../src/search/trial.js';
import { cell, sweep, trial } from '../export/fixtures.js';

const PBIL_1997 = {
  algorithm: 'pbil',
  populationSize: 2,
  selectionSize: 1,
  weights: 'positive',
  ties: 'first',
  margin: 0,
};

function searchOf(members, options) {
  const problem = checkProblem({ goal: 'maximize', ...members });
  return new Search(problem, resolveOptions({ maxEvaluations: 10_000, seed: 0, ...options }, problem));
}

async function cellOf(count, members, options) {
  const trials: any[] = [];
  for (let seed = 0; seed < count; seed++) {
    const search = searchOf(members, { ...options, seed });
    const drift = watchDrift(search)!;
    while (!search.stopReason) await search.advance();
    trials.push({ ...trialOf({ cell: 0, trial: seed, seed }, search), ...drift() });
  }
  const { plan } = sweep([cell('a', { bits: members.bits, target: members.target })], [trials]);
  return { trials, summary: summarizeCells(plan, trials)[0] };
}

test('without a margin, x₁ + x₂ loses a bit as often as a separate implementation does', async () => {
  const { trials, summary } = await cellOf(
    1500,
    { bits: 2, fitness: (x) => x[0] + x[1] },
    { ...PBIL_1997, learningRate: 0.5 },
  );
  expect(summary).toMatchObject({ fixedBits: 2, disputedBits: 0 });
  const lost = trials.map(({ drift }) => [...drift.ends].filter((digit) => '89ab'.includes(digit)).length);
  // 71.6% of 100,000 runs end at the optimum; 0.04 is 3.4 standard errors.
  expect(Math.abs(lost.filter((bits) => bits === 0).length / 1500 - 0.716)).toBeLessThan(0.04);
  expect(summary.wrongBits).toBeCloseTo(lost.reduce((a, b) => a + b) / 1500, 12);
});

test('a neutral bit fixes at 1 with the chance that it began with, and has no wrong end', async () => {
  const options = { ...PBIL_1997, learningRate: 0.2, initial: 0.3 };
  const { trials, summary } = await cellOf(20, { bits: 200, fitness: () => 0 }, options);
  const atOne = trials.flatMap(({ drift }) => [...drift.ends]).filter((digit) => 'cdef'.includes(digit));
  expect(Math.abs(atOne.length / 4000 - 0.3)).toBeLessThan(0.025);
  expect(summary.fixedBits).toBe(200);
  expect(summary.wrongBits).toBeLessThan(1);
});

test('a bit that comes back counts as ever wrong, and is fixed from its return', async () => {
  const course = [0.5, 0.05, 0.5, 0.95, 0.95, 0.95];
  const scripted = () => {
    let generation = 0;
    return {
      ask: () => [generation < 4 ? [generation % 2, 0, 0] : [1, 1, 1]],
      tell: () => void generation++,
      probabilities: () => [course[generation], generation > 0 ? 0 : 0.5, 0.5],
    };
  };
  const members = { bits: 3, target: 3, fitness: (x) => x[0] + x[1] + x[2], algorithms: { scripted } };
  const { trials, summary } = await cellOf(1, members, { algorithm: 'scripted' });
  expect(trials[0].drift).toMatchObject({ fixed: 2, fixedAt: { first: 1, last: 3 } });
  expect(summary).toMatchObject({ wrongBits: 1, everWrongBits: 2, disputedBits: 0 });
});

test('strings that only meet a low target do not excuse a bit that is stuck', () => {
  // 8: fixed at 0, as in its best string. d: fixed at 1, as in its best string.
  const ended = (ends) => {
    const fitness = ends.replaceAll('8', '').length;
    const stopReason = fitness >= 4 ? 'target' : 'converged';
    return trial({ 9: fitness }, { stopReason, drift: { fixed: 6, ends } });
  };
  const countsOf = (...best) => {
    const cells = [cell('good', { bits: 6 }), cell('stuck', { bits: 6 })];
    const { plan, trials } = sweep(cells, [[...best, '88dddd', 'dd88dd'].map(ended), [ended('8888dd')]]);
    const summaries = summarizeCells(plan, trials);
    return { ...summaries[1], hint: driftMeasures(summaries)[1].hint };
  };
  expect(countsOf('dddddd')).toMatchObject({ wrongBits: 4, disputedBits: 0 });
  expect(countsOf('8ddddd', 'ddddd8')).toMatchObject({
    wrongBits: 3,
    hint: expect.stringContaining('leaves out the 2 bits on which those strings disagree'),
  });
});

test('one generation at an end counts, however late it comes', async () => {
  const scripted = () => {
    let generation = 0;
    return {
      ask: () => [[1]],
      tell: () => void generation++,
      probabilities: () => [generation === 901 ? 0 : 1],
    };
  };
  const members = { bits: 1, fitness: (x) => x[0], algorithms: { scripted } };
  const { summary } = await cellOf(1, members, { algorithm: 'scripted', maxEvaluations: 1000 });
  expect(summary).toMatchObject({ wrongBits: 0, everWrongBits: 1 });
  expect(summary.fixingTime).toBeGreaterThan(901);
});

test('only a model of free bits has drift', () => {
  const plain = { bits: 4, fitness: () => 0 };
  const algorithms = { blind: () => ({ ask: () => [[0, 0, 0, 0]], tell() {} }) };
  for (const algorithm of ['auto', 'rls', 'gomea', 'blind'])
    expect(watchDrift(searchOf({ ...plain, algorithms }, { algorithm }))).toBeUndefined();
  const named = { variables: { kind: choice(['a', 'b', 'c']) }, fitness: () => 0 };
  expect(watchDrift(searchOf(named, { algorithm: 'pbil' }))).toBeUndefined();
  expect(watchDrift(searchOf(plain, { algorithm: 'umda', margin: 0.01 }))).toBeDefined();
});
