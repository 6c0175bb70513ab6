import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareWithAnswer } from '../../src/format/what-if.js';
import { choice, flag, integer, list, permutation, real, shares, subset } from '../../src/index.js';
import { valuesOfText } from '../../src/space/values.js';
import { lengthOf, placeVariables } from '../../src/space/variables.js';
import { partsOf } from '../../webview/plot/editable.js';

const variables = placeVariables({
  on: flag(),
  depth: integer(1, 9),
  rate: real(0, 1, { step: 0.25 }),
  model: choice([{ name: 'small' }, { name: 'large' }]),
  tour: permutation(['a, b', '7', 'New York', '[x]']),
  teams: list(2, subset([1, 2, 3], 2)),
  mix: shares(['x', 'y']),
});
const bits = lengthOf(variables);
const parts = partsOf({ bits, variables });
const part = (name: string) => parts.find((each) => each.name === name)!;
const strings = fc.string({ unit: fc.constantFrom('0', '1'), minLength: bits, maxLength: bits });

test('a part takes the text that it shows for any solution, and changes no other', () => {
  expect(parts.map(({ name }) => name).join()).toBe('on,depth,rate,model,tour,teams[0],teams[1],mix');
  const copies = fc.property(strings, strings, fc.constantFrom(...parts.slice(0, -1)), (from, to, edited) => {
    const result = edited.write(to, edited.read(from));
    for (const each of parts) expect(each.read(result)).toBe(each.read(each === edited ? from : to));
  });
  fc.assert(copies, { seed: 1 });
});

test('typed values reach the fitness function', () => {
  const typed = { on: 'true', depth: ' 7', model: 'large', 'teams[1]': '3,1', mix: '{"x":0.25,"y":0.75}' };
  const edited = Object.entries(typed).reduce(
    (x, [name, text]) => part(name).write(x, text),
    '0'.repeat(bits),
  );
  expect(valuesOfText(variables, edited)).toMatchObject({
    on: true,
    depth: 7,
    model: { name: 'large' },
    teams: [expect.anything(), [1, 3]],
    mix: { x: expect.closeTo(0.25, 10), y: expect.closeTo(0.75, 10) },
  });
});

test.each([
  ['depth', '12', 'from 1 to 9'],
  ['rate', '', 'from 0 to 1'],
  ['tour', '7, 7', 'tour'],
  ['mix', '{x', 'sum to 1'],
])('%s refuses "%s"', (name, text, reason) => {
  expect(() => part(name).write('0'.repeat(bits), text)).toThrow(reason);
});

const feasible = (fitness: number) => ({ fitness, violation: 0 });
const miss = (violation: number) => ({ fitness: null, violation });

test.each([
  [feasible(3), feasible(5), false, 'Fitness 3, better than the answer by 2.', true],
  [feasible(6), feasible(5), false, 'Fitness 6, worse than the answer by 1.', false],
  [feasible(0.1 + 0.2), feasible(0.3), false, 'Fitness 0.3, the same as the answer.', false],
  [feasible(3), feasible(5), true, 'Fitness 3 in one noisy call, 2 below the answer’s mean.', true],
  [feasible(9), miss(1), false, 'Fitness 9, and feasible.', true],
  [miss(1), miss(2), false, 'Infeasible: violation 1, less than the nearest miss.', true],
  [miss(1), feasible(5), false, 'Infeasible: violation 1.', false],
])('%o beside the answer %o', (edited, answer, noisy, text, isPromising) => {
  expect(compareWithAnswer(edited, answer, { goal: 'minimize', noisy })).toEqual({ text, isPromising });
});
