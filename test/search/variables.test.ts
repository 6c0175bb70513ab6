import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  choice,
  encoding,
  flag,
  integer,
  list,
  optimize,
  partition,
  permutation,
  real,
  shares,
  subset,
} from '../../src/index.js';
import { workspace } from '../support/workspace.js';

const gray = (code: bigint, bits: number) =>
  [...(code ^ (code >> 1n)).toString(2).padStart(bits, '0')].map(Number);

test('the Gray codes of an integer reach every value, in order, and none outside', () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 600 }), (min, width) => {
      const { bits, decode } = encoding({ n: integer(min, min + width) });
      const values = Array.from({ length: 2 ** bits }, (_, code) => decode(gray(BigInt(code), bits)).n);
      expect([...new Set(values)]).toEqual(Array.from({ length: width + 1 }, (_, k) => min + k));
    }),
  );
});

test('a huge range skips no value', () => {
  fc.assert(
    fc.property(fc.bigInt(2n ** 26n, 2n ** 47n), fc.bigInt(0n, 2n ** 47n), (count, pick) => {
      const { bits, decode } = encoding({ n: integer(0, Number(count) - 1) });
      const wanted = pick % count;
      expect(decode(gray(((wanted << BigInt(bits)) + count - 1n) / count, bits)).n).toBe(Number(wanted));
    }),
  );
});

test('a real stays in range and reaches both ends exactly', () => {
  const ends = fc.uniqueArray(fc.double({ min: 1e-300, max: 1e300, noNaN: true }), {
    minLength: 2,
    maxLength: 2,
  });
  fc.assert(
    fc.property(ends, fc.boolean(), fc.bigInt(0n, 4095n), (pair, log, code) => {
      const [min, max] = pair.sort((a, b) => a - b);
      const at = (each) => encoding({ r: real(min, max, { log, bits: 12 }) }).decode(gray(each, 12)).r;
      expect([at(0n), at(4095n), at(code) >= min && at(code) <= max]).toEqual([min, max, true]);
    }),
  );
  expect(encoding({ r: real(1e-3, 1, { log: true, bits: 2 }) }).decode([0, 1]).r).toBeCloseTo(0.01, 15);
});

test('the library hands typed values to every function, and names its result', async () => {
  const variables = {
    depth: integer(1, 12),
    fixed: integer(4, 4),
    kind: choice([Math.min, Math.max]),
    cache: flag(),
  };
  const { best } = await optimize(
    {
      variables,
      goal: 'maximize',
      fitness: ({ depth, fixed, kind, cache }) => kind(depth, fixed) + Number(cache === true),
      violation: ({ depth }) => depth - 9,
      describe: ({ depth }) => `depth ${depth}`,
    },
    { seed: 1, maxEvaluations: 2000 },
  );
  expect(best).toMatchObject({
    fitness: 10,
    description: 'depth 9',
    values: { depth: 9, fixed: 4, kind: Math.max, cache: true },
  });
});

const FILE = `import { choice, integer, real } from 'pbil-lab';
export const variables = { depth: integer(1, 12), rate: real(1e-4, 1, { log: true }), kind: choice(['a', { b: 1 }]) };
export const goal = 'min', target = 0.01, sweep = { trials: 2 };
export const fitness = ({ depth, rate, kind }) => Math.abs(depth - 7) + Math.abs(Math.log10(rate) + 2) + (kind.b ? 0 : 1);`;

test('the CLI prints values by name, from a run and from its log, and sweeps them', async () => {
  const { pbil } = workspace({ 'f.ts': FILE });
  const { json } = await pbil('run', 'f.ts', '--json', '--seed', '1');
  expect(json.best.values).toEqual({ depth: 7, rate: expect.closeTo(0.01, 3), kind: { b: 1 } });
  expect((await pbil('show', json.log)).stdout).toMatch(/depth +7\n +rate +0\.0/);
  expect((await pbil('sweep', 'f.ts', '--json')).json.cells[0].successes).toBe(2);
});

test.each([
  ['integer(1, 12)', 'integer(12, 1)', 'the smaller first'],
  ['integer(1, 12)', '[1, 12]', 'must come from integer()'],
  ['1e-4', '0', 'above 0 on a log scale'],
])('%s written as %s is refused at its line', async (good, bad, message) => {
  const { json, status } = await workspace({ 'f.ts': FILE.replace(good, bad) }).pbil('run', 'f.ts', '--json');
  expect([status, json.failure]).toMatchObject([
    2,
    { message: expect.stringContaining(message), location: { line: 2 } },
  ]);
});

test('a few of many items are read from bytes as they are from an array', () => {
  const { decode } = encoding({ before: flag(), few: subset(300, { min: 2, max: 4 }), after: flag() });
  fc.assert(
    fc.property(fc.array(fc.nat(301), { maxLength: 7 }), (ones) => {
      const bits = Array.from({ length: 302 }, (_, bit) => Number(ones.includes(bit)));
      const members = bits.slice(1, -1).flatMap((bit, item) => (bit ? item : []));
      expect(decode(Uint8Array.from(bits))).toEqual(decode(bits));
      if (members.length >= 2) expect(decode(bits).few).toEqual(members.slice(0, 4));
    }),
  );
});

test('a string of many variables decodes the same whatever was decoded before it', () => {
  const variables = {
    fixed: choice([1]),
    table: list(70, integer(0, 5)),
    order: permutation(6),
    team: subset(9, 3),
    vans: partition(5, 2, { ordered: true }),
    mix: shares(3),
    last: flag(),
  };
  const { bits, decode } = encoding(variables);
  const string = new Uint8Array(bits);
  fc.assert(
    fc.property(fc.array(fc.noBias(fc.nat(bits - 1))), (flips) => {
      for (const bit of flips) string[bit] ^= 1;
      let from = 0;
      const oneByOne = Object.entries({ ...variables, table: integer(0, 5) }).map(([name, variable]) => {
        const own = encoding({ value: variable });
        const next = () => own.decode(string.subarray(from, (from += own.bits))).value;
        return [name, name === 'table' ? Array.from({ length: 70 }, next) : next()];
      });
      expect(decode(string)).toEqual(Object.fromEntries(oneByOne));
    }),
  );
});
