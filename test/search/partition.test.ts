import { cross, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createMoves } from '../../src/algorithms/moves/create-moves.js';
import { Solution } from '../../src/algorithms/moves/solution.js';
import { answerRows } from '../../src/format/answer.js';
import { analyze, encoding, flag, integer, list, optimize, partition, permutation } from '../../src/index.js';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import { checkDeclarations } from '../../src/space/check-variables.js';
import { Leap } from '../../src/space/moves/leap.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { partsOf } from '../../webview/plot/editable.js';
import { favouriteGroups } from '../../webview/plot/group-lane.js';
import { laneOf } from '../../webview/plot/lanes.js';

const between = (min, max) => fc.integer({ min, max });
const upTo = (n) => [...Array(n).keys()];
const spaceOf = (x) => new SearchSpace(checkDeclarations({ before: flag(), x }));
const FORMS = [false, true];

const partitions = (most, groups) =>
  fc
    .tuple(between(1, most), between(1, groups), fc.nat(3), fc.nat(4), fc.boolean())
    .map(([n, k, fewer, more, ordered]) =>
      partition(n, k, {
        size: { min: Math.max(0, Math.floor(n / k) - fewer), max: Math.ceil(n / k) + more },
        ordered,
      }),
    );

function isValid({ items, groups, min, max }, value) {
  const all = value.flat().sort((a, b) => a - b);
  const fits = value.every(({ length }) => length >= min && length <= max);
  return fits && value.length === groups && String(all) === String(items);
}

test('every way to a solution keeps each item once and each size within its limits', () => {
  fc.assert(
    fc.property(partitions(30, 7), fc.nat(), (x, seed) => {
      const [space, random] = [spaceOf(x), new Random(seed)];
      const field = space.fields[1];
      const read = field.createReader();
      const faults: string[] = [];
      const check = (way, genes) => isValid(x, read(genes)) || faults.push(way);
      const genes = space.first();
      for (let k = 0; k < 10; k++) {
        space.read(
          upTo(space.bits).map(() => Number(random.uniform() < k / 9)),
          genes,
        );
        check('read', genes);
        field.next(genes);
        check('next', genes);
        field.drawByChances(
          upTo(space.cells).map(() => random.uniform() ** 8),
          random,
          genes,
        );
        check('drawByChances', genes);
        field.draw(random, genes);
        check('draw', genes);
        if (field.count() === 1) continue;
        field.moveAtRandom(genes, random);
        check('moveAtRandom', genes);
        field.changeGene(genes, random.below(field.genes), random);
        check('changeGene', genes);
      }

      const model = field.createModel(0);
      const p = Float64Array.from(upTo(model.units), () => random.uniform() ** 8);
      model.settle(p, 0);
      model.prepare?.(p);
      const [marks, cells] = [new Uint8Array(model.units), new Uint8Array(space.cells)];
      model.draw(p, random, genes, marks, 0);
      check('model', genes);
      field.tally(genes, cells, 1, 0);
      expect(marks).toEqual(cells.subarray(field.cell));
      model.likeliest(p, genes);
      check('likeliest', genes);

      const solution = new Solution(space);
      const [moves, step] = [createMoves(solution, random), solution.createStep()];
      solution.moveTo(new Uint8Array(space.bits));
      for (let k = 0; k < 400; k++) {
        step.begin(random.below(moves.length), 0);
        const move = moves[step.move];
        if (!move.draw(step)) continue;
        move.spellOut?.(step);
        // The moves that join good neighbours need steps that did well.
        move.observe?.(step, true);
        solution.take(step);
        check(`move ${step.move}`, solution.genes);
      }
      expect(faults).toEqual([]);
    }),
    { numRuns: 60, seed: 1 },
  );
});

test('it numbers each of its values once', () => {
  fc.assert(
    fc.property(partitions(4, 4), (x) => {
      const space = spaceOf(x);
      const [field, genes] = [space.fields[1], space.first()];
      const indices: number[] = [];
      do indices.push(field.indexOf(genes));
      while (field.next(genes));
      expect(indices.sort((a, b) => a - b)).toEqual(upTo(field.count()));
    }),
    { numRuns: 30, seed: 1 },
  );
});

test.each([
  [partition(6, 3), 3 ** 6],
  [partition(6, 3, { size: 2 }), 90],
  [partition(5, 3, { size: { min: 1 } }), 150],
  [partition(4, 3, { ordered: true }), 360],
  [partition(5, 2, { size: { max: 3 }, ordered: true }), 240],
])('a search of %j ends after its %i solutions', async (x, count) => {
  const seen: string[] = [];
  const fitness = (values) => {
    seen.push(JSON.stringify(values.x));
    return values.x[0].length;
  };
  const result = await optimize({ variables: { x }, goal: 'max', fitness }, { seed: 1 });
  expect([result.stopReason, new Set(seen).size]).toEqual(['exhausted', count]);
});

test.each(FORMS)('with ordered: %s, draws under limits are spread evenly over the values', (ordered) => {
  const space = spaceOf(partition(ordered ? 4 : 5, 3, { size: { max: ordered ? 2 : 3 }, ordered }));
  const [field, genes, random] = [space.fields[1], space.first(), new Random(1)];
  const hits = new Array(field.count()).fill(0);
  for (let k = 0; k < 100 * hits.length; k++) {
    field.draw(random, genes);
    hits[field.indexOf(genes)]++;
  }
  expect(Math.min(...hits)).toBeGreaterThan(60);
  expect(Math.max(...hits)).toBeLessThan(140);
});

test('a model of routes of one size starts with their ends where they must be', () => {
  const space = spaceOf(partition(4, 2, { size: 2, ordered: true }));
  const model = space.fields[1].createModel(0);
  const p = new Float64Array(model.units);
  model.start(p);
  expect(upTo(5).map((position) => p[5 * position + 4])).toEqual([0, 0, 1, 0, 0]);
});

test('the order inside a group makes another solution only where it is ordered', () => {
  const strings = FORMS.map((ordered) => {
    const { encode } = encoding({ x: partition(['a', 'b', 'c'], 2, { ordered }) });
    const values = [
      [['a', 'b'], ['c']],
      [['b', 'a'], ['c']],
      [['c'], ['a', 'b']],
    ] as any;
    return new Set(values.map((x) => String(encode({ x })))).size;
  });
  expect(strings).toEqual([2, 3]);
});

test.each([
  [
    () => partition(10, 3, { size: 3 }),
    'has 10 items, but 3 groups of 3 hold 9. For even groups, give size: { min: 3, max: 4 }.',
  ],
  [
    () => partition(6, 3, { size: { min: 3 } }),
    '3 groups of at least 3 hold at least 9. For even groups, give size: 2.',
  ],
  [() => partition(7, 3, { size: { max: 2 } }), '3 groups of at most 2 hold at most 6.'],
  [() => partition(6, 3, { size: { min: 3, max: 1 } }), 'with 0 ≤ min ≤ max'],
  [() => partition(6, 3, { size: 1.5 }), 'must be a whole number'],
  [() => partition([3, 5, 3], 2), 'has the item 3 twice.'],
  [() => (partition as any)(6), 'needs the number of groups second'],
  [() => (partition as any)(6, 3, 2), 'takes { size, ordered }, not 2.'],
  [() => (partition as any)(6, 3, { sizes: 2 }), 'has no use for sizes'],
  [() => (partition as any)(6, 3, { ordered: 1 }), 'must be true or false'],
  [() => partition(1e9, 2), 'above the limit of 100,000.'],
  [() => partition(1001, 2, { ordered: true }), 'above the limit of 1,000.'],
  [() => partition(5, 1e9), 'groups, above the limit of 1,000.'],
])('%s is refused', (declare, message) => expect(declare).toThrow(message));

describe.each(FORMS)('with ordered: %s', (ordered) => {
  const x = partition(6, 3, { size: { min: 1, max: 3 }, ordered });
  const WANTED = [[4], [0, 2, 5], [1, 3]];
  const misplaced = (groups) =>
    WANTED.flatMap((members, group) => members.filter((item, i) => groups[group][i] !== item)).length;

  test.each([
    '[[0,1,2],[3,4,5],[]]',
    '[[0,1],[2,3],[4,4]]',
    '[[0,1],[2,3],[4]]',
    '[[0,1,2],[3,4,5]]',
    '[0,1,2]',
  ])('the value %s is refused', (text) =>
    expect(() => encoding({ x }).encode({ x: JSON.parse(text) })).toThrow(
      'x must be a list of 3 lists of 1 to 3 items that hold each of its 6 items once',
    ),
  );

  test.each(['pbil', 'cga', 'umda'] as const)('%s learns its chances', async (algorithm) => {
    // In one row, with 6 between the groups.
    const inRow = (groups) => groups.join(',6,').split(',');
    const fitness = (values) => inRow(values.x).filter((item, i) => item !== inRow(WANTED)[i]).length;
    const problem = { variables: { x }, goal: 'min', fitness } as const;
    const { best, chances } = await optimize(problem, { algorithm, seed: 1, maxEvaluations: 5000 });
    expect(best.values.x).toEqual(WANTED);
    // Group 0 and position 0 both hold item 4.
    expect(chances.x[0][4].value).toBe(4);
    expect(chances.x[0][4].chance).toBeGreaterThan(0.6);
  });

  test('it mixes with others, in a list, from a start and under a hold', async () => {
    const held = [
      [0, 1],
      [2, 3],
      [4, 5],
    ];
    const start = { days: [held, [[5], [3, 4], [0, 1, 2]]], n: 1, order: [0, 1, 2] };
    const calls: any[] = [];
    const fitness = (values) => {
      calls.push(values);
      return misplaced(values.days[0]) + misplaced(values.days[1]) + Math.abs(values.n - 7) + values.order[0];
    };
    const variables = { n: integer(1, 9), days: list(2, x), order: permutation(3) };
    const { best } = await optimize(
      { variables, goal: 'min', fitness, start },
      { seed: 1, maxEvaluations: 2000, hold: { 'days[0]': held } },
    );
    expect(calls[0]).toEqual(start);
    expect(new Set(calls.map(({ days }) => String(days[0].join('|')))).size).toBe(1);
    expect(best.values).toMatchObject({ days: [held, WANTED], n: 7 });
  });

  test('the lanes name each group of a solution, and the inputs give each item its group', () => {
    const space = spaceOf(x);
    const [field, genes, cells] = [space.fields[1] as any, space.first(), new Float64Array(space.cells)];
    field.store(WANTED, genes);
    space.tally(genes, cells, PROBABILITY_SCALE);
    const chances = Uint16Array.from(cells);
    expect(favouriteGroups(field, chances)).toEqual(
      ['4', '0, 2, 5', '1, 3'].map((text) => ({ text, strength: 1 })),
    );
    const { inputs, rowLabels, rowLevels } = laneOf(field);
    expect(inputs(field).map(({ placeOf }) => placeOf(genes))).toEqual([1, 2, 1, 2, 0, 1]);
    const levels = rowLevels(chances.subarray(field.cell), field);
    expect(rowLabels(field).filter((_, row) => levels[row] === PROBABILITY_SCALE)).toEqual(
      ordered ? ['x: 3'] : ['x[0]: 4', 'x[1]: 0', 'x[1]: 2', 'x[1]: 5', 'x[2]: 1', 'x[2]: 3'],
    );
  });

  test('a swap that is a move keeps the sizes and is undone by itself, and any other changes nothing', () => {
    const space = spaceOf(x);
    const [field, genes] = [space.fields[1], space.first()];
    field.store(WANTED, genes);
    const [read, sizes] = [field.createReader(), new Set()];
    for (const [i, j] of cross(upTo(field.genes), upTo(field.places))) {
      if (field.swap(genes, i, j)) {
        expect(isValid(x, read(genes))).toBe(true);
        sizes.add(String((read(genes) as number[][]).map(({ length }) => length)));
        field.swap(genes, i, j);
      }
      expect(read(genes)).toEqual(WANTED);
    }
    expect(sizes).toContain('2,2,2');
  });

  test('What if reads back the text that it shows', () => {
    const items = ['Smith, J', 'Ann Lee', 7, [64, 32], { name: 'van' }];
    const variables = checkDeclarations({ x: partition(items, 3, { ordered }) });
    const [part] = partsOf({ bits: variables[0].bits, variables });
    const blank = '0'.repeat(variables[0].bits);
    const text = '[["Smith, J", [64, 32]], [], [Ann Lee, 7, van]]';
    expect(part.read(part.write(blank, text))).toBe(text);
    expect(part.read(part.write(blank, text.slice(1, -1)))).toBe(text);
    expect(() => part.write(blank, '[[7], [van]')).toThrow('x must be a list of 3 lists');
  });
});

test('once the steps have taught it a cost over pairs, a leap goes from a random solution to the best', () => {
  const [space, random] = [spaceOf(partition(24, 4, { size: 6 })), new Random(1)];
  const read = space.fields[1].createReader();
  // Only the pairs within four hidden groups gain.
  const gains = upTo(24).map((a) =>
    upTo(24).map((b) => (b < a && (a - b) % 4 === 0 ? -1 - random.below(5) : 0)),
  );
  const costOf = (genes) =>
    (read(genes) as number[][]).reduce(
      (cost, group) => cost + sum(cross(group, group, (a, b) => gains[a][b])),
      0,
    );
  const solution = new Solution(space);
  const [moves, step] = [createMoves(solution, random), solution.createStep()];
  const leap = moves.find((move) => move instanceof Leap)!;
  solution.moveTo(new Uint8Array(space.bits));
  for (let k = 0; k < 30_000; k++) {
    step.begin(random.below(moves.length), 0);
    if (moves[step.move] === leap || !moves[step.move].draw(step)) continue;
    const after = solution.genes.slice();
    for (let i = 0; i < step.count; i++) after[step.genes[i]] = step.values[i];
    step.change = costOf(after) - costOf(solution.genes);
    moves[step.move].observe?.(step, true);
    solution.take(step);
  }
  step.begin(0, 0);
  expect(leap.draw(step)).toBe(true);
  solution.take(step);
  expect(costOf(solution.genes)).toBe(sum(gains.flat()));
});

test.each([
  [{}, ['teams: 8 by 8', 'teams: 4 by 4', 'teams: 2 by 2', 'teams: 1 by 1']],
  [{ size: 2 }, ['teams: 8 by 9', 'teams: 2 by 6', 'teams: 1 by 5', 'teams: 4 by 5']],
])('with %j, an item costs its cheapest carry, or else its cheapest exchange', async (options, costs) => {
  const variables = { teams: partition([1, 2, 4, 8], 2, options) };
  const fitness = ({ teams }) =>
    sum(teams[0], (item) => (item > 2 ? item : 0)) + sum(teams[1], (item) => (item > 2 ? 0 : item));
  const bits = encoding(variables)
    .encode({
      teams: [
        [1, 2],
        [4, 8],
      ],
    })
    .join('');
  const { parts } = await analyze({ variables, goal: 'min', fitness }).ask('costs', { bits });
  expect(parts.map(({ name, loss }) => `${name} by ${loss}`)).toEqual(costs);
});

test('an answer has a row for each group', () => {
  const variables = { vans: partition([{ name: 'cafe' }, { name: 'deli' }], 2, { ordered: true }) };
  const [cafe, deli] = variables.vans.items;
  const bits = encoding(variables)
    .encode({ vans: [[], [deli, cafe]] })
    .join('');
  expect(answerRows(checkDeclarations(variables), bits)).toEqual([
    ['vans[0]', '[]'],
    ['vans[1]', '[deli, cafe]'],
  ]);
});
