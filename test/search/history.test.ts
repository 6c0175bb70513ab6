import { describe, expect, it } from 'vitest';
import { optimize, real } from '../../src/index.js';
import { Random } from '../../src/space/random.js';

const variables = { a: real(0, 10), b: real(0, 10), c: real(0, 10) };
type Point = Record<keyof typeof variables, number>;
const bowl = ({ a, b, c }: Point): number => (a - 7) ** 2 + 2 * (b - 2) ** 2 + (c - 4 + (a - 7) / 2) ** 2;

function pastPoints(count: number): Point[] {
  const random = new Random(5);
  const draw = (): number => Math.round(1000 * random.uniform()) / 100;
  return Array.from({ length: count }, () => ({ a: draw(), b: draw(), c: draw() }));
}
const history = pastPoints(60).map((point) => ({ ...point, fitness: bowl(point) }));

describe('history', () => {
  it('lets 12 calls find what 12 calls alone miss', async () => {
    const problem = { variables, goal: 'minimize', fitness: bowl } as const;
    const options = { maxEvaluations: 12, seed: 1 };
    const [alone, taught] = [
      await optimize(problem, options),
      await optimize({ ...problem, history }, options),
    ];
    expect(taught.evaluations).toBe(12);
    expect(alone.best?.fitness).toBeGreaterThan(1);
    expect(taught.best?.fitness).toBeLessThan(0.05);
  });
});
