import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Solution } from '../../src/algorithms/moves/solution.js';
import { choice, flag, integer, list, optimize, permutation, real, subset } from '../../src/index.js';
import { Holding } from '../../src/space/holding.js';
import { Suspects, tableMoves } from '../../src/space/moves/table-moves.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { tablesOf } from '../../src/space/tables.js';
import { valuesOfText } from '../../src/space/values.js';
import { lengthOf, placeVariables } from '../../src/space/variables.js';
import { brokenRules, turned } from '../support/roster.mjs';

const total = (values) => values.flat().reduce((sum, value) => sum + Number(value), 0);

test('only a list of lists of one shape, with single values in it, is a table', () => {
  const variables = placeVariables({
    flat: list(4, flag()),
    row: list(1, list(4, flag())),
    orders: list(3, list(2, permutation(3))),
    ragged: list(3, list({ min: 1, max: 4 }, flag())),
    fixed: list(2, list(2, integer(4, 4))),
    deep: list(2, list(3, list(4, flag()))),
  });
  expect(tablesOf(variables)).toMatchObject([{ rows: 2, columns: 3, depth: 4 }]);
});

test('a table of continuous numbers has no moves of its own', () => {
  const variables = placeVariables({ weights: list(3, list(3, real(0, 1))) });
  const { space, genes } = new Solution(new SearchSpace(variables));
  expect(tableMoves(tablesOf(variables), space, genes, new Random(1), new Suspects())).toEqual([]);
});

test('a move changes only free cells of its table, and keeps the sums of all rows or of all columns', () => {
  const cell = fc.constantFrom(flag(), choice([0, 1, 2]), integer(0, 9), list(3, flag()));
  const side = fc.integer({ min: 2, max: 40 });
  const before = fc.constantFrom(flag(), subset(3), permutation(4), integer(4, 4));
  fc.assert(
    fc.property(cell, side, side, before, fc.nat(), (of, rows, columns, other, seed) => {
      const variables = placeVariables({ other, table: list(rows, list(1 + Math.ceil(columns / 8), of)) });
      const hold = { 'table[1][0]': of.kind === 'list' ? [true, false, true] : 1 };
      const holding = new Holding({ bits: lengthOf(variables), variables }, hold);
      const { bits, tables } = holding.free;
      const free = new SearchSpace(holding.free.variables!);
      const solution = new Solution(free.isBinary ? SearchSpace.ofBits(bits) : free);
      const [random, step] = [new Random(seed), solution.createStep()];
      const moves = tableMoves(tables, solution.space, solution.genes, random, new Suspects());
      const read = (): any => valuesOfText(variables, holding.fill(solution.string).join(''));
      solution.moveTo(solution.string.map(() => random.below(2)));
      for (let k = 0; k < 20; k++) {
        step.begin(0, 0);
        if (!moves[random.below(moves.length)].draw(step)) continue;
        const old = read();
        solution.take(step);
        const { other, table } = read();
        expect(other).toEqual(old.other);
        expect(table).not.toEqual(old.table);
        const keeps = (turn) => String(turn(table).map(total)) === String(turn(old.table).map(total));
        expect(keeps(turned) || keeps((same) => same)).toBe(true);
      }
    }),
    { numRuns: 40, seed: 1 },
  );
});

const random = new Random(4);
const costs = Array.from({ length: 12 * 14 * 4 }, () => random.below(10));
const costOf = (roster) =>
  total(roster.map((row, person) => total(row.map((shift, day) => costs[4 * (14 * person + day) + shift]))));
const shift = choice([0, 1, 2, 3]);

test.each([
  ['people by days', list(12, list(14, shift)), (table) => table, {}],
  ['days by people', list(14, list(12, shift)), turned, {}],
  ['with a held cell', list(12, list(14, shift)), (table) => table, { 'table[3][5]': 0 }],
])('a roster is solved well: %s', async (_name, table, rosterOf, hold) => {
  const { best } = await optimize(
    {
      variables: { table },
      goal: 'minimize',
      fitness: ({ table }) => costOf(rosterOf(table)),
      violation: ({ table }) => brokenRules(rosterOf(table)),
    },
    { seed: 1, maxEvaluations: 35_000, hold },
  );
  expect(best!.fitness).toBeLessThan(455);
});
