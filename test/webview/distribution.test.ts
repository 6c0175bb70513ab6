import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatScore } from '../../src/format/score.js';
import { chancesOf } from '../../src/format/chances.js';
import { choice, flag, integer, list, real, subset } from '../../src/index.js';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';

const variable = fc.oneof(
  fc.integer({ min: -3, max: 70 }).map((max) => integer(-3, max)),
  fc.integer({ min: 1, max: 40 }).map((max) => integer(1, max, { log: true })),
  fc.record({ bits: fc.integer({ min: 1, max: 7 }), log: fc.boolean() }).map((how) => real(0.1, 9, how)),
  fc.constantFrom(
    flag(),
    choice(['a', 'b', 'c']),
    real(0, 1, { step: 0.02 }),
    list(3, choice([1, 2, 3])),
    subset(4, { min: 0, max: 4 }),
  ),
);
const levels = fc.uint16Array({ max: PROBABILITY_SCALE, minLength: 11, maxLength: 11 });

test('the chances that follow from bits equal the sum over every string', () => {
  fc.assert(
    fc.property(variable, levels, (v, all) => {
      const space = new SearchSpace(placeVariables({ first: flag(), v }));
      const probabilities = all.slice(0, space.bits);
      const [sums, genes] = [new Float64Array(space.cells), new Float64Array(space.genes)];
      for (let code = 0; code < 2 ** space.bits; code++) {
        const string = probabilities.map((_, bit) => (code >> bit) & 1);
        const chance = [...probabilities].reduce(
          (product, level, bit) =>
            product * (string[bit] ? level / PROBABILITY_SCALE : 1 - level / PROBABILITY_SCALE),
          PROBABILITY_SCALE,
        );
        space.read(string, genes);
        space.tally(genes, sums, chance);
      }
      chancesOf(space, { probabilities }).forEach((level, cell) =>
        expect(Math.abs(level - sums[cell])).toBeLessThan(0.501),
      );
    }),
    { seed: 1 },
  );
});

test('a code of 48 bits is binned exactly', () => {
  const space = new SearchSpace(placeVariables({ v: real(0, 1, { bits: 48 }) }));
  const probabilities = new Uint16Array(48).fill(PROBABILITY_SCALE, 0, 1);
  expect([...chancesOf(space, { probabilities })]).toEqual([...Array(31).fill(0), PROBABILITY_SCALE]);
});

test.each([
  [{ fitness: 41.26789, standardError: 0.1312 }, '41.27 ± 0.13'],
  [{ fitness: 0, standardError: 0 }, '0 ± 0'],
  [{ fitness: 0.0012, standardError: 3 }, '0.001 ± 3'],
  [{ fitness: 1.5, standardError: 0 }, '1.5 ± 0'],
  [{ fitness: null }, 'Infeasible'],
])('the score %j reads %s', (best, text) => expect(formatScore(best)).toBe(text));
