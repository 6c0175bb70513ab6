import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encoding, list, optimize, shares } from '../../src/index.js';

test('any string gives weights from 0 to 1 that sum to 1, which encode as themselves', () => {
  const { bits, decode, encode } = encoding({ w: shares(5) });
  const sparse = fc
    .uniqueArray(fc.nat(bits - 1))
    .map((ones) => Array.from({ length: bits }, (_, i) => +ones.includes(i)));
  fc.assert(
    fc.property(fc.oneof(sparse, fc.array(fc.nat(1), { minLength: bits, maxLength: bits })), (string) => {
      const { w } = decode(string);
      expect(w.every((weight) => weight >= 0 && weight <= 1)).toBe(true);
      expect(sum(w)).toBeCloseTo(1, 14);
      decode(encode({ w })).w.forEach((weight, i) => expect(weight).toBeCloseTo(w[i], 13));
    }),
    { seed: 1 },
  );
  expect(decode(new Uint8Array(bits)).w).toEqual([0.2, 0.2, 0.2, 0.2, 0.2]);
});

test('given weights come back exactly, by name too', () => {
  const { decode, encode } = encoding({
    tenths: shares(10),
    mix: list(1, shares(['a', 'b', 'c'])),
    one: shares(1),
  });
  const values = { tenths: Array(10).fill(0.1), mix: [{ a: 0.7, b: 0, c: 0.3 }], one: [1] };
  expect(decode(encode(values))).toEqual(values);
});

test.each([
  [{ a: 0.5, b: 0.6 }],
  [{ a: 1 }],
  [{ a: 1, b: 0, c: 0 }],
  [{ a: 2, b: -1 }],
  [[0.5, 0.5]],
  [null],
])('%j is refused', (w) =>
  expect(() => encoding({ w: shares(['a', 'b']) }).encode({ w })).toThrow(/^w must be .* sum to 1/),
);

test.each([[0], [2.5], [[]], [['a', 'a']], [[1, 2]], ['ab'], [1e6]])('shares(%j) is refused', (given) =>
  expect(() => shares(given)).toThrow(/shares/),
);

const wanted = { a: 0.6, b: 0.4, c: -0.2, d: -0.1 };
const problem = {
  variables: { w: shares(['a', 'b', 'c', 'd']) },
  goal: 'minimize',
  fitness: ({ w }) => sum(Object.entries(wanted), ([name, value]) => (w[name] - value) ** 2),
} as const;

test('the search ends on the best weights, some exactly 0, and its ten best differ as weights', async () => {
  const { best, top } = await optimize(problem, { seed: 1, maxEvaluations: 2000 });
  expect(best.values.w).toEqual({ a: expect.closeTo(0.6, 6), b: expect.closeTo(0.4, 6), c: 0, d: 0 });
  const texts = top.map(({ values }) =>
    Object.values(values.w)
      .map((weight) => weight.toFixed(5))
      .join(),
  );
  expect(new Set(texts).size).toBe(10);
});

test.each(['auto', 'pbil', 'random', 'rls', 'cma'])(
  'the chances of %s are those of the weights',
  async (algorithm) => {
    const { chances } = await optimize(problem, { algorithm, seed: 1, maxEvaluations: 300 });
    const means = Object.values(chances.w).map((bins) =>
      sum(bins, ({ from, to, chance }) => (chance * (from + to)) / 2),
    );
    // The middle of a stretch is up to 1/64 from a weight in it.
    expect(Math.abs(sum(means) - 1)).toBeLessThanOrEqual(4 / 64 + 1e-9);
  },
);
