import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sealState, unsealState } from '../../src/node/log/sealed-state.js';

const reopened = (state): any => unsealState(sealState(state));

test('anything comes back as structuredClone gives it', () => {
  const anything = fc.anything({
    ...{ withBigInt: true, withBoxedValues: true, withMap: true, withSet: true, withTypedArray: true },
    ...{ withSparseArray: true, withNullPrototype: true, withUnicodeString: true },
  });
  fc.assert(
    fc.property(fc.oneof(anything, fc.array(fc.double(), { minLength: 9 })), (state) =>
      isDeepStrictEqual(reopened(state), structuredClone(state)),
    ),
    { numRuns: 500 },
  );
});

test.each([
  ['odd numbers', [NaN, Infinity, -Infinity, -0, undefined, 2n ** 70n]],
  ['a long list with holes', Object.assign(new Array(20), { 3: 1 })],
  ['half a character and a line break', { 'a\ud800\n': '\udc00\n' }],
  ['a long list of indices', Int32Array.from({ length: 20_000 }, (_, i) => (i % 9 ? i : i * 2654435761))],
  ['a date and a pattern', [new Date(5), /a+/gi]],
  ['an array with fields', Object.assign(new Array(20).fill(1), { cost: Object.assign([], { of: 2 }) })],
  ['a field named __proto__', JSON.parse('{"__proto__":{"a":1}}')],
  ['an error', new RangeError('too far', { cause: new Map([[1, 2]]) })],
  [
    'an instance',
    new (class Point {
      x = 1;
    })(),
  ],
])('it keeps %s', (_, state) =>
  expect(isDeepStrictEqual(reopened(state), structuredClone(state))).toBe(true),
);

test('what was shared stays shared', () => {
  const memory = new Float64Array([1, 2, 3]);
  const parent = Object.assign(new Array(20).fill(0), { family: new Set() });
  parent.family.add(parent);
  const [whole, part, first, second] = reopened([memory, memory.subarray(1), parent, parent]);
  part[0] = 7;
  expect([whole[1], first === second, first.family.has(first)]).toEqual([7, true, true]);
});

test('a state may be a thousand levels deep', () => {
  let state = reopened(Array.from({ length: 1000 }).reduce((next) => ({ next }), null));
  let levels = 0;
  for (; state; state = state.next) levels++;
  expect(levels).toBe(1000);
});
