import { expect, test } from 'vitest';
import { analyze, optimize } from '../../src/index.js';
import { oneMax } from '../support/problems.js';

const RULE = { populationSize: 2, selectionSize: 1, ties: 'first', margin: 0, seed: 1 } as const;
const PLANE = { pair: [0, 1] as [number, number], held: [0.5, 0.5] };
const twoOptima = ([a, b]) => 3 * a + 2 * b - 4 * a * b;

function expectShare(share: number, trials: number, reference: number, referenceTrials: number) {
  const error = Math.sqrt(reference * (1 - reference) * (1 / trials + 1 / referenceTrials));
  expect(Math.abs(share - reference)).toBeLessThanOrEqual(3.5 * error);
}

test.each([
  [oneMax, 0.5, 0.5, 0.716, 100_000],
  [oneMax, 0.5, 0.2, 0.968, 100_000],
  [oneMax, 0.5, 0.05, 1, 20_000],
  [twoOptima, 0.5, 0.05, 0.881, 10_000],
  [twoOptima, 0.7, 0.05, 0.139, 10_000],
  [twoOptima, 0.8, 0.05, 0.01, 10_000],
])('row %# of the absorption table', async (fitness, start, learningRate, reference, referenceTrials) => {
  const subject = analyze({ bits: 2, goal: 'minimize', fitness, options: { ...RULE, learningRate } });
  const { chances, trials, paths } = await subject.ask('paths', { ...PLANE, from: [start, start] });
  expectShare(chances[0].value, trials, reference, referenceTrials);
  expect(chances[4].value).toBe(0);
  for (const { points, end } of paths)
    expect([points[0], points.at(-1)!.map(Math.round)]).toEqual([
      [start, start],
      [end >> 1, end & 1],
    ]);
});

test('the sum of 20 bits ends at its optimum in half of all runs', async () => {
  let optimal = 0;
  for (let seed = 0; seed < 1000; seed++) {
    const { probabilities } = await optimize(
      { bits: 20, goal: 'minimize', fitness: oneMax },
      { ...RULE, learningRate: 0.1, seed },
    );
    optimal += Number(Math.max(...probabilities) <= 1e-9);
  }
  expectShare(optimal / 1000, 1000, 0.5, 1000);
});

test('basins agree with the table at the centre, and favour the nearer optimum', async () => {
  const subject = analyze({
    bits: 2,
    goal: 'minimize',
    fitness: twoOptima,
    options: { ...RULE, learningRate: 0.05 },
  });
  const { cells, trials } = await subject.ask('basins', PLANE);
  expectShare(
    cells.find(({ at }) => at[0] === 0.5 && at[1] === 0.5)!.ends[0] / trials,
    trials,
    0.881,
    10_000,
  );
  expect([cells[0].ends[0], cells.at(-1)!.ends[3]]).toEqual([trials, trials]);
});
