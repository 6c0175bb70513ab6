import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeScore, fieldsOf, readScore, textsOf } from '../../webview/scoring/typed-score.js';

const ONE = { scores: ['fitness'], rules: ['violation'] };
const read = (text: string) => readScore({ fitness: text }, ONE);

test.each([
  [' 7.5 ', 7.5],
  ['7,5', 7.5],
  ['0,125', 0.125],
  ['1234,567', 1234.567],
  ['−3', -3],
  [',5', 0.5],
  ['1,5E-3', 0.0015],
  ['Failed', 'failed'],
])('%j is the score %j', (text, score) => expect(read(text)).toBe(score));

test.each([
  ['', 'Type a number, or choose Failed.'],
  ['1,250', '1,250 can be read in two ways. Type 1250 or 1.250.'],
  ['1.250,5', 'is not a number'],
  ['1 250', 'is not a number'],
  ['7 kg', 'is not a number'],
  ['0x10', 'is not a number'],
  ['7/10', 'is not a number'],
  ['1e999', 'is too large'],
])('%j is refused', (text, reason) => expect(() => read(text)).toThrow(reason));

test('each objective needs a number, unless a rule is broken', () => {
  const fields = { ...ONE, scores: ['cost', 'taste'] };
  expect(readScore({ cost: '3', taste: '8,5', violation: '' }, fields)).toEqual({ cost: 3, taste: 8.5 });
  expect(readScore({ violation: '2' }, fields)).toEqual({ violation: 2 });
  expect(() => readScore({ cost: '3', violation: '0' }, fields)).toThrow('Type a number for taste');
});

test('a score that is opened for a correction reads back as it was', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => !Object.is(value, -0));
  const score = fc.oneof(number, fc.constant('failed'), fc.record({ fitness: number, violation: number }));
  fc.assert(
    fc.property(score, (told) => void expect(readScore(textsOf(told, ONE), ONE)).toEqual(told)),
    { seed: 1 },
  );
});

test.each([
  [
    { heat: 2, size: -5 },
    'violation of size',
    { heat: 0, size: 3 },
    '4, violation of heat = 2, violation of size = -5',
  ],
  [[2, -5], 'violation of 1', [0, 3], '4, violation of 0 = 2, violation of 1 = -5'],
])('a log whose scores have the amounts %j has a field for each', (violation, field, amounts, described) => {
  const score = { fitness: 4, violation };
  const fields = fieldsOf({ start: {}, outside: { solutions: [{}, { score: 1 }, { score }] } } as never);
  expect(readScore({ [field]: '3' }, fields)).toEqual({ violation: amounts });
  expect(readScore(textsOf(score, fields), fields)).toEqual(score);
  expect(describeScore(score, fields)).toBe(described);
});
