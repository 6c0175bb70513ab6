import { expect, test } from 'vitest';
import { answerAs, answerRows } from '../../src/format/answer.js';
import { describeBounds } from '../../src/format/bounds.js';
import { choice, encoding, integer, list, real, shares } from '../../src/index.js';
import { checkVariables } from '../../src/space/check-variables.js';

function solved(variables, values) {
  const bits = encoding(variables).encode(values).join('');
  return { start: { options: {}, variables: checkVariables(variables) }, best: { bits } };
}

test.each([
  [real(-1000, 1000), 2.49999999999, '2.5'],
  [real(-1000, 1000), 3e-11, '0'],
  [real(-1000, 1000), 0.001234567, '0.001234567'],
  [real(0, 10), Math.PI, '3.1415927'],
  [real(1e6, 1e6 + 1), 1000000.123456, '1000000.123456'],
  [real(1e-30, 1, { log: true }), 1.5e-25, '1.5e-25'],
  [real(0, 1e7, { step: 0.001 }), 1234567.891, '1234567.891'],
  [list(2, real(0, 1)), [0.30000000001, 1 / 3], '[0.3, 0.33333333]'],
  [shares(3), [1e-14, 1 / 3, 2 / 3], '[0, 0.33333333, 0.66666667]'],
])('%j shows %j as %s', (x, value, text) => {
  const { start, best } = solved({ x }, { x: value });
  expect(answerRows(start.variables, best.bits)).toEqual([['x', text]]);
});

test('a list of lists has cells, unless it is ragged or too large to read', () => {
  const cellsOf = (x, value) => {
    const { start, best } = solved({ x }, { x: value });
    return answerRows(start.variables, best.bits)[0][2]?.map(String);
  };
  const square = (side, value) => Array(side).fill(Array(side).fill(value));
  expect(cellsOf(list(2, list(2, real(0, 1))), square(2, 0.30000000001))).toEqual(['0.3,0.3', '0.3,0.3']);
  expect(cellsOf(list(2, list({ max: 3 }, integer(1, 5))), [[1, 2], [3]])).toBeUndefined();
  expect(cellsOf(list(45, list(45, integer(1, 5))), square(45, 1))).toBeUndefined();
});

test('a copy has every digit, and a line for each named share', () => {
  const values = { x: 2.49999999999, w: { a: 0.25, b: 0.75 } };
  const { start, best } = solved({ x: real(-1000, 1000), w: shares(['a', 'b']) }, values);
  expect(answerAs('names', start, best.bits)).toBe('x = 2.49999999999\nw.a = 0.25\nw.b = 0.75');
  expect(JSON.parse(answerAs('json', start, best.bits))).toEqual(values);
});

test.each([
  [real(0, 1), 1, 'x is at its upper bound;'],
  [real(1e-9, 1, { log: true }), 1e-9, 'x is at its lower bound;'],
  [
    list(3, integer(1, 9)),
    [1, 9, 1],
    'x[0] and x[2] are at their lower bounds, and x[1] is at its upper bound;',
  ],
  [list(9, real(0, 1)), Array(9).fill(0), 'x[0], x[1], x[2] and 6 more are at their lower bounds;'],
])('%j at %j is on a bound', (x, value, text) => {
  expect(describeBounds(solved({ x }, { x: value }))).toContain(text);
});

test('no bound is named where the search was not free, or the answer is inside', () => {
  const variables = { a: real(2, 2), b: integer(0, 1), c: shares(2), d: choice([1, 2, 3]), e: real(0, 1) };
  expect(describeBounds(solved(variables, { a: 2, b: 1, c: [0, 1], d: 3, e: 1e-9 }))).toBeUndefined();
});
