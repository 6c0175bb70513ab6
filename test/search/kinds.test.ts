// What every kind of variable must do. A new kind needs only its entry in `EXAMPLES`.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createMoves } from '../../src/algorithms/moves/create-moves.js';
import { Solution } from '../../src/algorithms/moves/solution.js';
import { SolutionTools } from '../../src/algorithms/user/solution-tools.js';
import { ValueKernel } from '../../src/algorithms/values/value-kernel.js';
import {
  choice,
  flag,
  integer,
  list,
  oneOf,
  partition,
  permutation,
  real,
  shares,
  subset,
} from '../../src/index.js';
import { areSound, checkDeclarations } from '../../src/space/check-variables.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { createValueDecoder, encodeValues } from '../../src/space/values.js';
import { KINDS, sizeOf, type Variable } from '../../src/space/variables.js';
import { laneOf } from '../../webview/plot/lanes.js';

const between = (min, max) => fc.integer({ min, max });
const byIndex = (name, values) => Object.fromEntries(values.map((value, i) => [name + i, value]));
const names = (most) => between(1, most).map((n) => Array.from({ length: n }, (_, i) => `item ${i}`));

const MEMBERS: Variable[] = [
  flag(),
  integer(1, 5),
  choice(['a', 'b', 'c']),
  permutation(3),
  list(2, subset(2, 1)),
  list({ max: 2 }, flag()),
  oneOf({ none: {}, some: { n: integer(1, 3) } }),
];

/** Each has few enough values to go through them all. */
const EXAMPLES: Record<Variable['kind'], fc.Arbitrary<Variable>> = {
  integer: fc
    .tuple(between(1, 50), fc.nat(300), between(1, 7), fc.boolean())
    .map(([min, width, step, log]) => integer(min, min + width, { step, log })),
  real: fc
    .tuple(between(1, 50), fc.nat(9), fc.constantFrom({ step: 0.1 }, { bits: 1 }, { bits: 7 }), fc.boolean())
    .map(([min, width, grid, log]) => real(min / 10, min / 10 + width, { ...grid, log })),
  choice: names(40).map((items) => choice(items)),
  flag: fc.constant(flag()),
  permutation: fc
    .tuple(fc.oneof(names(5), fc.array(fc.constantFrom(...'abc'), { minLength: 1, maxLength: 6 })), fc.nat(3))
    .map(([items, fewer]) => permutation(items, Math.max(1, items.length - fewer))),
  subset: fc.tuple(names(7), fc.nat(7), fc.nat(7)).map(([items, least, more]) => {
    const min = Math.min(least, items.length);
    return subset(items, { min, max: min + more });
  }),
  list: fc
    .tuple(
      fc.oneof(
        between(1, 3),
        between(0, 2).map((min) => ({ min, max: 3 })),
      ),
      fc.constantFrom(...MEMBERS),
    )
    .map(([length, member]) => list(length, member)),
  shares: fc.oneof(
    between(1, 5).map((count) => shares(count)),
    names(5).map((each) => shares(each)),
  ),
  partition: fc
    .tuple(names(4), between(1, 4), fc.nat(3), fc.nat(3), fc.boolean())
    .map(([items, k, fewer, more, ordered]) => {
      const even = items.length / k;
      const size = { min: Math.max(0, Math.floor(even) - fewer), max: Math.ceil(even) + more };
      return partition(items, k, { size, ordered });
    }),
  oneOf: fc
    .array(fc.array(fc.constantFrom(...MEMBERS), { maxLength: 2 }), { minLength: 1, maxLength: 3 })
    .map((branches) =>
      oneOf(
        byIndex(
          'branch',
          branches.map((members) => byIndex('v', members)),
        ),
      ),
    ),
};
/** Many strings stand for each value of these, so shares.test.ts checks them in place of `holdsForOneCode`. */
const SCALED = ['shares'];

describe.each(KINDS.map(({ name }) => name))('a variable of the kind %s', (kind) => {
  /** A flag on each side shows up a field that forgets its place, or reaches past it. */
  const holds = (name: string, check: (space: SearchSpace, random: Random) => void) =>
    test(name, () =>
      fc.assert(
        fc.property(EXAMPLES[kind], fc.nat(), (x, seed) =>
          check(new SearchSpace(checkDeclarations({ before: flag(), x, after: flag() })), new Random(seed)),
        ),
        { numRuns: 25 },
      ),
    );

  const holdsForOneCode = SCALED.includes(kind) ? () => undefined : holds;

  holds('is as sound in a log, and as large as it says', ({ variables, fields, bits, cells }) => {
    expect(variables[1].kind).toBe(kind);
    expect(areSound(JSON.parse(JSON.stringify(variables)))).toBe(true);
    expect(sizeOf(variables)).toEqual({ fields: fields.length, bits, cells });
  });

  holdsForOneCode('reads any string as a value, whose own string is the tidy one', (space, random) => {
    const decode = createValueDecoder(space.variables);
    const string = anyString(space, random);
    const values = decode(string);
    space.tidy(string);
    expect(decode(string)).toEqual(values);
    expect(encodeValues(space, values)).toEqual(string);
    expect(() => encodeValues(space, { ...values, x: 'no value' })).toThrow(/^x must be /);
  });

  holdsForOneCode(
    'goes through as many distinct values as it counts, which are all that strings give',
    (space, random) => {
      const decode = createValueDecoder(space.variables);
      const genes = space.first();
      const seen: string[] = [];
      do seen.push(JSON.stringify(decode(stringOf(space, genes))));
      while (space.next(genes) && seen.length <= space.count());
      expect([seen.length, new Set(seen).size, genes]).toEqual([space.count(), space.count(), space.first()]);
      for (let k = 0; k < 20; k++) expect(seen).toContain(JSON.stringify(decode(anyString(space, random))));
    },
  );

  holdsForOneCode('numbers its values', (space, random) => {
    const genes = space.first();
    for (const field of space.fields) {
      const index = random.below(field.count());
      field.setIndex(index, genes);
      expect(field.indexOf(genes)).toBe(index);
      expectValid(space, genes);
    }
  });

  holdsForOneCode('draws valid values, and tallies and names their cells', (space, random) => {
    const [genes, again] = [space.first(), space.first()];
    space.draw(random, genes);
    expectValid(space, genes);
    const cells = new Float64Array(space.cells);
    space.tally(genes, cells);
    for (const field of space.fields) {
      expect(new Set(field.cellLabels(field.valueNames())).size).toBe(field.cells);
      field.drawByChances([...cells], random, again);
      const lane = laneOf(field);
      expect(lane.rowLevels(new Uint16Array(field.cells), field)).toHaveLength(lane.rowLabels(field).length);
    }
    expectValid(space, again);
    space.tally(again, cells, -1);
    expect(cells).toEqual(new Float64Array(space.cells));
  });

  holds('has a model that draws valid values', (space, random) => {
    const kernel = new ValueKernel(space, 8, false, random);
    kernel.start(0.5);
    kernel.sample();
    for (let j = 0; j < 8; j++) {
      const string = kernel.population.at(j).slice();
      space.tidy(string);
      expect(string).toEqual(kernel.population.at(j));
    }
  });

  holdsForOneCode('has moves, and each gives a valid and different solution', (space, random) => {
    const decode = createValueDecoder(space.variables);
    const solution = new Solution(space);
    const [moves, step] = [createMoves(solution, random), solution.createStep()];
    solution.moveTo(anyString(space, random));
    const visited = new Set<string>();
    for (let k = 0; k < 200; k++) {
      const before = decode(solution.string);
      visited.add(JSON.stringify(before.x));
      step.begin(random.below(moves.length), 0);
      if (!moves[step.move].draw(step)) continue;
      moves[step.move].spellOut?.(step);
      solution.take(step);
      expectValid(space, solution.genes);
      expect(solution.string).toEqual(stringOf(space, solution.genes));
      expect(solution.genes).toEqual(blanked(space, solution.genes));
      expect(decode(solution.string)).not.toEqual(before);
    }
    expect(visited.size > 1).toBe(space.count() > 4);
  });

  holds('gives an algorithm of the user’s neighbours that differ, and that it can save', (space, random) => {
    const [own, restored] = [0, 1].map(() => new SolutionTools(space, new Random(7)));
    let solution = own.decode(anyString(space, random));
    for (let k = 0; k < 20; k++) {
      const next = own.neighbour(solution);
      expect(next).not.toEqual(solution);
      expect(restored.neighbour(structuredClone(solution))).toEqual(next);
      solution = next;
    }
  });

  holds('has valid neighbours', (space, random) => {
    const genes = space.first();
    space.draw(random, genes);
    for (const field of space.fields.filter((each) => each.count() > 1)) {
      const before = field.createReader()(genes);
      field.moveAtRandom(genes, random);
      expect(field.createReader()(genes)).not.toEqual(before);
      expectValid(space, genes);
      field.changeGene(genes, random.below(field.genes), random);
      expectValid(space, genes);
    }
  });
});

function anyString({ bits }: SearchSpace, random: Random): Uint8Array {
  const density = random.uniform();
  return Uint8Array.from({ length: bits }, () => Number(random.uniform() < density));
}

function stringOf(space: SearchSpace, genes: Float64Array): Uint8Array {
  const string = new Uint8Array(space.bits);
  space.write(genes, string);
  return string;
}

/** Reading repairs whatever is not valid, so only valid genes come back as they were. */
function expectValid(space: SearchSpace, genes: Float64Array): void {
  const read = new Float64Array(space.genes);
  space.read(stringOf(space, genes), read);
  expect(read).toEqual(blanked(space, genes));
}

function blanked(space: SearchSpace, genes: Float64Array): Float64Array {
  const copy = genes.slice();
  space.blankOut(copy);
  return copy;
}
