import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp, log, log1p } from '../../src/space/math.js';

/** Release 0.2.0 decoded its solutions with the functions of these runtimes. */
const hasFdlibm = process.arch === 'x64' && parseInt(process.versions.node) <= 24;
const FUNCTIONS = [
  ['exp', exp],
  ['log', log],
  ['log1p', log1p],
] as const;

/** Within a millionth of where the method changes, at many sizes. */
const nearSeam = fc
  .tuple(
    fc.constantFrom(1, Math.LN2, Math.SQRT2, 1.38, 1.42, 709.7827128, 745.1332191),
    fc.oneof(fc.integer({ min: -1, max: 1 }), fc.integer({ min: -60, max: 60 })),
    fc.integer({ min: -4000, max: 4000 }),
    fc.constantFrom(1, -1),
    fc.constantFrom(0, -1),
  )
  .map(([seam, k, steps, sign, shift]) => sign * seam * 2 ** k * (1 + steps * 1e-9) + shift);
const usual = fc.integer().map((n) => (n / 2 ** 31) * Math.PI);

test.runIf(hasFdlibm).each(FUNCTIONS)('%s gives every digit that Node does', (name, ours) => {
  const isSame = (x: number) => Object.is(ours(x), Math[name](x));
  expect([0, -0, 1, -1, NaN, Infinity, -Infinity, 5e-324].filter((x) => !isSame(x))).toEqual([]);
  fc.assert(fc.property(fc.oneof(fc.double(), nearSeam, usual), isSame), { numRuns: 20_000, seed: 1 });
});
