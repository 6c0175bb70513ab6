import { expect, test } from 'vitest';
import { Shares } from '../../src/algorithms/archive/shares.js';
import { choice, integer, list, optimize } from '../../src/index.js';
import { Population } from '../../src/space/population.js';
import { Random } from '../../src/space/random.js';

test('it shows as many runners-up as leave no bit of the best outvoted', () => {
  const random = new Random(5);
  for (let round = 0; round < 200; round++) {
    const shares = new Shares(12);
    for (let cost = 0; cost < 20; cost++) {
      const string = Uint8Array.from({ length: 12 }, () => Number(random.uniform() < 0.2));
      shares.offer(new Population(string, 12), 0, cost, 0, NaN);
    }
    const rows = Array.from({ length: 13 }, (_, rank) => shares.elite.at(rank));
    const isFair = (among: number) =>
      rows[0].every((own, bit) => 2 * rows.slice(0, among).filter((row) => row[bit] === own).length >= among);
    expect(shares.model(false).among).toBe(rows.findLastIndex((_, rank) => isFair(rank + 1)) + 1);
  }
});

/** The optimum has the first four at `high`, and each of its many runners-up has them at `low`. */
function trapped<T>(values: T[], low: T, high: T): number {
  const isHigh = values.slice(0, 4).every((value) => value === high);
  const lows = (part: T[]) => part.filter((value) => value === low).length;
  return isHigh && lows(values) === values.length - 4 ? 100 : lows(values);
}

test.each(['auto', 'gomea'] as const)('%s shows the side of the best for bits', async (algorithm) => {
  const { probabilities, among } = await optimize({
    bits: 12,
    goal: 'maximize',
    start: '111100000000',
    fitness: (x) => trapped([...x], 0, 1),
    options: { algorithm, seed: 1, maxEvaluations: 600 },
  });
  expect(among).toBeGreaterThan(1);
  expect(Math.min(...probabilities.slice(0, 4))).toBeGreaterThanOrEqual(0.5);
});

test.each([
  ['choices', choice(['a', 'b', 'c']), 'a', 'c'],
  ['numbers in stretches', integer(0, 99), 0, 99],
] as const)('the value of the best leads among %s', async (_kind, member, low, high) => {
  const { chances } = await optimize({
    variables: { x: list(8, member as any) },
    goal: 'maximize',
    start: [{ x: [high, high, high, high, low, low, low, low] }, { x: new Array(8).fill(low) }],
    fitness: ({ x }) => trapped<unknown>(x, low, high),
    options: { seed: 1, maxEvaluations: 600 },
  });
  const first = (chances as any).x[0].map(({ chance }) => chance);
  expect(first.at(-1)).toBe(Math.max(...first));
});
