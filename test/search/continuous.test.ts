import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encoding, integer, list, optimize, real } from '../../src/index.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';

const LAST = 2 ** 50 - 1;
const runs = { seed: 1, numRuns: 2000 };

function through(variable, value: number): number {
  const { encode, decode } = encoding({ x: variable });
  return decode(encode({ x: value })).x as number;
}

const valueAtOf = (variable) =>
  new SearchSpace(placeVariables({ x: variable })).fields[0].scale.valueAt as (level: number) => number;

const exponents = fc.integer({ min: -40, max: 40 });
const levels = fc.oneof(
  fc.maxSafeNat().map((n) => n % LAST),
  fc.nat(9),
  fc.nat(9).map((n) => LAST - 1 - n),
);

test('a decimal of twelve digits is a value of a real, and so are 0 and the bounds', () => {
  const digits = fc.integer({ min: -1e12, max: 1e12 });
  fc.assert(
    fc.property(fc.uniqueArray(digits, { minLength: 3, maxLength: 3 }), exponents, (three, exponent) => {
      const [min, value, max] = three.sort((a, b) => a - b).map((each) => Number(`${each}e${exponent}`));
      const wanted = [min, value, max, ...(min < 0 && max > 0 ? [0] : [])];
      expect(wanted.map((each) => through(real(min, max), each))).toEqual(wanted);
    }),
    runs,
  );
});

test('so it is on a log scale', () => {
  const decimal = fc
    .tuple(fc.integer({ min: 1, max: 1e11 }), exponents)
    .map((parts) => Number(parts.join('e')));
  fc.assert(
    fc.property(fc.uniqueArray(decimal, { minLength: 3, maxLength: 3 }), (three) => {
      const [min, , max] = three.sort((a, b) => a - b);
      expect(three.map((each) => through(real(min, max, { log: true }), each))).toEqual(three);
    }),
    runs,
  );
});

test.each([
  [0, 1, false],
  [-1000, 1000, false],
  [-0.3, 0.9, false],
  [-Number.MAX_VALUE, Number.MAX_VALUE, false],
  [1e-5, 0.3, true],
  [1e-100, 1e100, true],
])('from %d to %d a value is within two levels of exact, and encodes as itself', (min, max, log) => {
  const variable = real(min, max, { log });
  const valueAt = valueAtOf(variable);
  const shareOf = (x: number): number =>
    log ? Math.log(x / min) / Math.log(max / min) : (x / 2 - min / 2) / (max / 2 - min / 2);
  fc.assert(
    fc.property(levels, (level) => {
      expect(Math.abs(shareOf(valueAt(level)) * LAST - level)).toBeLessThanOrEqual(2);
      expect(through(variable, valueAt(level))).toBe(valueAt(level));
    }),
    runs,
  );
});

test('a start is evaluated as it was written', async () => {
  const start = { rate: 0.01, offset: 0, gain: 2.5 };
  const seen: unknown[] = [];
  const variables = { rate: real(1e-5, 0.3, { log: true }), offset: real(-7, 1000), gain: real(0, Math.PI) };
  await optimize({ variables, goal: 'minimize', start, fitness: (x) => seen.push(x) }, { maxEvaluations: 1 });
  expect(seen).toEqual([start]);
});

test('reals too many for the string share its bits', () => {
  const bitsEach = (count: number): number => encoding({ x: list(count, real(0, 1)) }).bits / count;
  expect([20_000, 20_001, 83_333].map(bitsEach)).toEqual([50, 49, 12]);
  expect(() => bitsEach(83_334)).toThrow('limit of 1,000,000');
});

test('a list of reals with a long name runs', async () => {
  const variables = { coefficientsOfTheModel: list(20_000, real(0, 1)) };
  const options = { algorithm: 'pbil', maxEvaluations: 1 } as const;
  const result = await optimize({ variables, goal: 'minimize', fitness: () => 0 }, options);
  expect(result.best.values.coefficientsOfTheModel).toHaveLength(20_000);
});

test('the ten best are no copies of the answer', async () => {
  const variables = { x: real(-1, 1), y: real(-1, 1), n: integer(0, 3) };
  const seen: { x: number; fitness: number }[] = [];
  const fitness = ({ x, y, n }): number => {
    seen.push({ x, fitness: x * x + (y - 0.5) ** 2 + n });
    return seen.at(-1)!.fitness;
  };
  const { top } = await optimize({ variables, goal: 'minimize', fitness }, { seed: 1, maxEvaluations: 5000 });
  expect(top[0].fitness).toBe(Math.min(...seen.map((each) => each.fitness)));
  expect(top[0].fitness).toBeLessThan(1e-8);
  expect(new Set(top.map(({ values: { x, y } }) => `${x.toFixed(4)} ${y.toFixed(4)}`)).size).toBe(10);
});
