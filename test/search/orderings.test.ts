// Orderings with equal items, and picks of k from n. kinds.test.ts holds both to the contract of every kind.
import fc from 'fast-check';
import { expect, expectTypeOf, test } from 'vitest';
import { encoding, optimize, permutation, type Values } from '../../src/index.js';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import { areSound, checkDeclarations } from '../../src/space/check-variables.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { encodeValues, valuesOfText } from '../../src/space/values.js';
import { partsOf } from '../../webview/plot/editable.js';
import { layOut } from '../../webview/plot/grids.js';
import { laneOf } from '../../webview/plot/lanes.js';
import { rowsOf } from '../../webview/plot/rows.js';

const rugged = (x) => x.reduce((sum, item, i) => sum + Math.sin(String(item).charCodeAt(0) * (i + 1)), 0);

/** The distinct arrangements of k items, by brute force. */
const ordersOf = (items: string[], k: number): string[] =>
  k === 0
    ? ['']
    : [...new Set(items)].flatMap((item) =>
        ordersOf(items.toSpliced(items.indexOf(item), 1), k - 1).map((rest) => item + rest),
      );

const cases = fc
  .array(fc.constantFrom(...'abcd'), { minLength: 2, maxLength: 6 })
  .filter((items) => new Set(items).size > 1)
  .chain((items) => fc.tuple(fc.constant(items), fc.integer({ min: 1, max: items.length })));

test('a run calls each distinct order once, and then confirms the best', async () => {
  await fc.assert(
    fc.asyncProperty(cases, async ([items, k]) => {
      const seen: string[] = [];
      const fitness = ({ x }) => (seen.push(x.join('')), rugged(x));
      const result = await optimize(
        { variables: { x: permutation(items, k) }, goal: 'minimize', fitness },
        { seed: 1 },
      );
      const orders = ordersOf(items, k);
      expect(result).toMatchObject({ stopReason: 'exhausted', solutions: orders.length });
      expect([...new Set(seen)].sort()).toEqual(orders.sort());
      // The checks for noise come after 10 and 50 calls.
      expect(seen.length).toBeLessThanOrEqual(orders.length + 3);
    }),
    { numRuns: 30, examples: [[[[...'aabbcc'], 6]]] },
  );
});

test.each(['auto', 'pbil', 'cga', 'umda', 'annealing'])(
  '%s finds the best pick and the best order',
  async (algorithm) => {
    const wanted = { pick: [7, 2, 11, 0], order: [...'abcabbca'] };
    const variables = { pick: permutation(12, 4), order: permutation([...'aaabbbcc']) };
    const fitness = (values) =>
      Object.keys(wanted).flatMap((name) => wanted[name].filter((item, i) => item !== values[name][i]))
        .length;
    const { best } = await optimize(
      { variables, goal: 'minimize', target: 0, fitness },
      { algorithm, seed: 1, maxEvaluations: 30_000 },
    );
    expect(best.values).toEqual(wanted);
  },
);

test('start and hold take them, and name what is wrong', async () => {
  const variables = { pick: permutation(['a', 'b', 'c'], 2), order: permutation([1, 1, 2]) };
  expectTypeOf<Values<typeof variables>>().toEqualTypeOf<{ pick: ('a' | 'b' | 'c')[]; order: (1 | 2)[] }>();
  const start: Values<typeof variables> = { pick: ['c', 'a'], order: [1, 2, 1] };
  const problem = { variables, goal: 'minimize', fitness: () => 0 } as const;
  expect((await optimize({ ...problem, start }, { maxEvaluations: 1 })).best.values).toEqual(start);
  expect(await optimize(problem, { hold: { pick: start.pick } })).toMatchObject({
    solutions: 3,
    best: { values: { pick: start.pick } },
  });
  const { encode } = encoding(variables);
  expect(() => encode({ ...start, pick: ['a', 'a'] })).toThrow(
    'pick must be a list of 2 of its items, each at most once',
  );
  expect(() => encode({ ...start, order: [1, 2, 2] })).toThrow('none more often than it is listed');
  for (const k of [0, 4, 1.5, NaN, '2', null])
    expect(() => permutation(3, k as number)).toThrow('can pick from 1 to 3');
});

test('a swap is undone by itself, and a pick can get each item that is left over', () => {
  fc.assert(
    fc.property(cases, fc.nat(), ([items, k], index) => {
      const [field] = new SearchSpace(checkDeclarations({ x: permutation(items, k) })).fields;
      const genes = new Float64Array(k);
      const text = () => (field.createReader()(genes) as string[]).join('');
      field.setIndex(index % field.count(), genes);
      const [own, reached] = [text(), new Set<string>()];
      for (let i = 0; i < k; i++)
        for (let j = 0; j < field.places; j++) {
          if (field.swap(genes, i, j)) {
            reached.add(text());
            field.swap(genes, i, j);
          }
          expect(text()).toBe(own);
        }
      const isNear = (order: string) => {
        const [i, j, ...more] = [...order].flatMap((item, place) => (item === own[place] ? [] : place));
        return (
          i !== undefined && (j === undefined || (!more.length && order[i] === own[j] && order[j] === own[i]))
        );
      };
      expect([...reached].sort()).toEqual(ordersOf(items, k).filter(isNear).sort());
    }),
  );
});

test.each([
  [permutation([...'aabc']), 'a, c, b, a', [0.5, 2 / 3, 1 / 3], ['Position, from 0 to 3', '3.0']],
  [permutation([...'abcd'], 2), 'c, a', [1, 0, 1, 0], ['Probability', '1']],
  [permutation([...'aabc'], 3), 'b, a, c', [0.5, 1, 1], ['Probability', '1']],
])('the charts and What if show %j as it is', (x, text, levels, reading) => {
  const variables = checkDeclarations({ x });
  const space = new SearchSpace(variables);
  const start = { bits: space.bits, variables };
  const [part] = partsOf(start);
  const bits = part.write('0'.repeat(space.bits), text);
  expect(part.read(bits)).toBe(`[${text}]`);

  const [genes, cells] = [space.first(), new Float64Array(space.cells)];
  space.read(Array.from(bits, Number), genes);
  space.tally(genes, cells, PROBABILITY_SCALE);
  const frame: any = { chances: Uint16Array.from(cells) };
  const rows = rowsOf(start, frame);
  expect([...rows.project(frame).probabilities]).toEqual(
    levels.map((level) => Math.round(level * PROBABILITY_SCALE)),
  );
  const [name, value] = rows.read(0, 1, 'Probability');
  expect([name, Number(value)]).toEqual([reading[0], Number(reading[1])]);
  const [field] = space.fields;
  expect(laneOf(field).favourite!(field, frame.chances)).toEqual({ text, strength: 1 });
  expect(layOut(space, frame).grids[0].columns).toHaveLength(text.split(',').length);
  expect(
    laneOf(field)
      .inputs(field)
      .map(({ placeOf }) => placeOf(genes)),
  ).toEqual(x.items.map((item) => (text.includes(item) ? text.split(', ').indexOf(item) : NaN)));
});

test('equal items in a log of 0.2.0 keep a level each', () => {
  const variables: any = [{ kind: 'permutation', items: ['a', 'a', 'b', 'b'], name: 'x', from: 0, bits: 8 }];
  expect(areSound(variables)).toBe(true);
  const values = { x: ['b', 'a', 'b', 'a'] };
  expect(valuesOfText(variables, '11011000')).toEqual(values);
  expect(valuesOfText(variables, encodeValues(new SearchSpace(variables), values).join(''))).toEqual(values);
});
