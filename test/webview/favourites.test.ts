import { expect, test } from 'vitest';
import { choice, flag, integer, permutation, subset } from '../../src/index';
import { PROBABILITY_SCALE } from '../../src/records/events';
import { SearchSpace } from '../../src/space/search-space';
import { middleBins } from '../../webview/plot/favourites';
import { laneOf } from '../../webview/plot/lanes';
import { panelOf } from '../../webview/plot/panels';

const fieldOf = (variable) => new SearchSpace([{ name: 'v', ...variable }]).fields[0];
const levels = (chances: number[]) => Uint16Array.from(chances, (p) => Math.round(p * PROBABILITY_SCALE));

test.each([
  [choice(['a', 'b', 'c']), [0.1, 0.7, 0.2], 'b', 0.7],
  [flag(), [0.1], 'false', 0.8],
  [subset(['a', 'b', 'c'], 2), [1, 0.25, 0.75], 'a, c', 2 / 3],
  [permutation(['a', 'b', 'c']), [0, 0, 1, 0.8, 0.2, 0, 0.2, 0.8, 0], 'c, a, b', 2.6 / 3],
])('the favourite of %j', (variable, chances, text, strength) => {
  const field = fieldOf(variable);
  expect(laneOf(field).favourite!(field, levels(chances))).toEqual({
    text,
    strength: expect.closeTo(strength, 3),
  });
});

test('a number’s band leaves out a tenth at each end', () => {
  expect(middleBins(fieldOf(integer(1, 5)), levels([0.05, 0.3, 0.6, 0, 0.05]))).toEqual([1, 2]);
});

test('a panel names every choice, and only the ends of a number', () => {
  const labelsOf = (variable) => panelOf(fieldOf(variable), new Uint16Array(6)).labels;
  expect(labelsOf(choice([...'abcdef']))).toEqual([...'abcdef']);
  expect(labelsOf(integer(1, 6))).toEqual(['1', '6']);
});
