// `oneOf` and lists of varying length. kinds.test.ts holds them to the contract of every kind.
import fc from 'fast-check';
import { describe, expect, expectTypeOf, test } from 'vitest';
import { createMoves } from '../../src/algorithms/moves/create-moves.js';
import { Solution } from '../../src/algorithms/moves/solution.js';
import { ValueKernel } from '../../src/algorithms/values/value-kernel.js';
import { CUMULATE, GATE, STEP } from '../../src/algorithms/kernel/kernel.js';
import { answerRows } from '../../src/format/answer.js';
import {
  analyze,
  choice,
  encoding,
  flag,
  integer,
  list,
  oneOf,
  optimize,
  partition,
  permutation,
  real,
  shares,
  subset,
  type Values,
} from '../../src/index.js';
import { formatBits } from '../../src/space/bits.js';
import { checkDeclarations } from '../../src/space/check-variables.js';
import { Random } from '../../src/space/random.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { valuesOfText } from '../../src/space/values.js';
import { partsOf } from '../../webview/plot/editable.js';
import { holdableRows } from '../../webview/plot/holdable.js';
import { inputsOf } from '../../webview/plot/inputs.js';

const small = {
  model: oneOf({
    svm: { c: integer(1, 4), wide: flag() },
    net: { units: list({ min: 1, max: 3 }, integer(1, 3)) },
    none: {},
  }),
  scale: flag(),
};
/** (4 · 2 + 3 + 9 + 27 + 1) · 2 */
const SMALL_COUNT = 96;
const costOfSmall = ({ model, scale }) =>
  Number(scale) +
  (model.kind === 'svm'
    ? 3 + model.c + Number(model.wide)
    : model.kind === 'net'
      ? 3 - model.units.length + model.units.reduce((sum, n, i) => sum + Math.abs(n - i - 1), 0)
      : 9);

const nested = {
  steps: list(
    { max: 4 },
    oneOf({
      mix: { weights: shares(3), order: permutation(4) },
      cut: { at: real(0, 1), keep: subset(5, 2), teams: partition(4, 2) },
      loop: { body: list({ min: 1, max: 3 }, oneOf({ up: { by: integer(1, 50) }, stay: {} })) },
    }),
  ),
};
const costOfNested = (values) =>
  JSON.stringify(values)
    .split('')
    .reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 997, 0);

/** Runs a problem, and gives what `fitness` received as JSON. */
async function run(variables, cost, { start, ...options }: Record<string, unknown>) {
  const calls: string[] = [];
  const fitness = (values) => (calls.push(JSON.stringify(values)), cost(values));
  const result = await optimize({ variables, fitness, start, goal: 'minimize' }, { seed: 1, ...options });
  return { result, calls, distinct: new Set(calls) };
}

test('the values are a discriminated union', () => {
  type Model = Values<typeof small>['model'];
  expectTypeOf<Model>().toEqualTypeOf<
    { kind: 'svm'; c: number; wide: boolean } | { kind: 'net'; units: number[] } | { kind: 'none' }
  >();
  const { encode, decode } = encoding(small);
  expect(decode(encode({ model: { kind: 'none' }, scale: true }))).toEqual({
    model: { kind: 'none' },
    scale: true,
  });
});

describe('a search', () => {
  test('tries each solution once, and then is exhausted', async () => {
    const { result, calls, distinct } = await run(small, costOfSmall, { maxEvaluations: 1000 });
    expect([result.stopReason, distinct.size]).toEqual(['exhausted', SMALL_COUNT]);
    // The best is scored again, to look for noise.
    expect(new Set(calls.filter((call, i) => calls.indexOf(call) < i)).size).toBeLessThanOrEqual(2);
    expect(result.best.values).toEqual({ model: { kind: 'net', units: [1, 2, 3] }, scale: false });
    expect(new Set(result.top.map(({ values }) => JSON.stringify(values))).size).toBe(10);
  });

  test.each(['auto', 'pbil', 'cga', 'umda', 'rls', 'one-plus-one', 'annealing', 'random'])(
    'by %s gives only valid values of nested kinds',
    async (algorithm) => {
      const { result, calls } = await run(nested, costOfNested, { algorithm, maxEvaluations: 300 });
      const { encode } = encoding(nested);
      for (const call of calls) encode(JSON.parse(call));
      expect(result.best.fitness).toBe(costOfNested(result.best.values));
    },
  );

  test('refines the numbers of the best branch, which random values make look the worst', async () => {
    const variables = {
      model: oneOf({ flat: { x: real(0, 1) }, deep: { a: real(-5, 5), b: real(-5, 5), c: real(-5, 5) } }),
    };
    const cost = ({ model: m }) =>
      m.kind === 'flat' ? 1 + m.x : 10 * ((m.a - 3) ** 2 + (m.b + 2) ** 2 + (m.c - m.a) ** 2);
    const { result } = await run(variables, cost, { maxEvaluations: 3000 });
    expect(result.best.fitness).toBeLessThan(1e-8);
  });

  test('begins at a start', async () => {
    const start = { model: { kind: 'net', units: [3, 1] }, scale: true };
    const { calls } = await run(small, costOfSmall, { start, maxEvaluations: 5 });
    expect(JSON.parse(calls[0])).toEqual(start);
  });
});

test('one move puts a member into the middle of a list, or takes it out', () => {
  const variables = checkDeclarations({ x: list({ max: 5 }, choice(['a', 'b', 'c', 'd'])) });
  const solution = new Solution(new SearchSpace(variables));
  solution.moveTo(
    encoding({ x: list({ max: 5 }, choice(['a', 'b', 'c', 'd'])) }).encode({ x: ['a', 'b', 'c'] }),
  );
  const [moves, step, string] = [
    createMoves(solution, new Random(1)),
    solution.createStep(),
    solution.string.slice(),
  ];
  const reached = new Set();
  for (let k = 0; k < 3000; k++) {
    step.begin(k % moves.length, 0);
    if (!moves[step.move].draw(step)) continue;
    solution.writeAfter(step, string, 0);
    reached.add((valuesOfText(variables, formatBits(string)).x as string[]).join(''));
  }
  expect([...reached]).toEqual(expect.arrayContaining(['adbc', 'dabc', 'abcd', 'ac', 'bc', 'ab', 'bca']));
  expect(reached.has('abc')).toBe(false);
});

test('a branch learns only from the solutions in which it applies', () =>
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(STEP, CUMULATE | GATE | STEP), (seed, mode) => {
      const variables = checkDeclarations({ m: oneOf({ a: { x: flag() }, b: { y: flag() } }) });
      const kernel = new ValueKernel(new SearchSpace(variables), 2, mode !== STEP, new Random(seed));
      kernel.start(0.5);
      kernel.setStep(0.2, 0);
      kernel.setPath(0.5, 1, 0);
      kernel.sample();
      const { kind, x, y } = valuesOfText(variables, formatBits(kernel.population.at(0))).m as never;
      kernel.update(mode, Int32Array.of(0, 1), Float64Array.of(1, 0), 1);
      const moved = (value) => (value === undefined ? 0.5 : value ? 0.6 : 0.4);
      const expected = [moved(kind === 'a'), moved(kind === 'b'), moved(x), moved(y)];
      expected.forEach((p, unit) => expect(kernel.probabilities[unit]).toBeCloseTo(p, 12));
      const chances = kernel.show().chances as Float64Array;
      expect(chances[2]).toBeCloseTo(expected[0] * expected[2], 12);
    }),
    { numRuns: 20 },
  ));

describe('hold', () => {
  test.each([
    [{ 'model.kind': 'svm' }, 16],
    [{ 'model.svm.c': 2 }, 4],
    [{ model: { kind: 'net', units: [2] } }, 2],
    [{ 'model.net.units.length': 2 }, 18],
    [{ 'model.net.units.length': 2, 'model.net.units[1]': 3 }, 6],
    [{ 'model.kind': 'net', scale: true }, 39],
    [{ scale: true }, 48],
  ])('%j leaves %i solutions', async (hold, count) => {
    const { result, distinct } = await run(small, costOfSmall, { hold, maxEvaluations: 500 });
    expect([result.stopReason, distinct.size]).toEqual(['exhausted', count]);
    expect(result.best.bits).toBe(formatBits(encoding(small).encode(result.best.values)));
  });

  test.each([
    [{ 'model.kind': 'none', 'model.svm.c': 2 }, /model.svm.c does not apply where model.kind is .none/],
    [{ 'model.net.units[0]': 2 }, /can only be held together with model.net.units.length/],
    [
      { 'model.net.units.length': 1, 'model.net.units[2]': 2 },
      /does not apply where model.net.units.length is 1/,
    ],
    [{ model: { kind: 'svm', c: 1, wide: true, units: [] } }, /no variable .units. in its branch .svm/],
    [{ model: { kind: 'tree' } }, /model must be an object whose kind is one of/],
  ])('%j is refused', (hold, message) => expect(run(small, costOfSmall, { hold })).rejects.toThrow(message));
});

describe('an analysis', () => {
  const analyzer = () =>
    analyze({ variables: small, fitness: costOfSmall, goal: 'minimize', options: { seed: 1 } });
  const answer = encoding(small).encode({ model: { kind: 'svm', c: 1, wide: false }, scale: false });

  test('gives the costs of only those parts that apply', async () => {
    const { parts } = await analyzer().ask('costs', { bits: formatBits(answer) });
    const losses = Object.fromEntries(parts.map(({ name, loss }) => [name, loss]));
    expect(losses).toEqual({
      'model.kind': expect.any(Number),
      'model.svm.c': 1,
      'model.svm.wide': 1,
      scale: 1,
    });
    expect(losses['model.kind']).toBeLessThan(0);
  });

  test('tries a value only where it applies, and says if it never did', async () => {
    const effects = ({ variables }) =>
      Object.fromEntries(variables.map(({ name, fitness }) => [name, fitness]));
    const near = await analyzer().ask('probe', { probabilities: [...answer], byVariable: true });
    expect(effects(near)['model.net.units[0]']).toEqual({ kind: 'absent' });
    const anywhere = await analyzer().ask('summary', {});
    expect(effects(anywhere)['model.svm.c']).toMatchObject({ kind: 'lower', ties: false, slope: 1 });
  });
});

describe('the view', () => {
  const simple = {
    m: oneOf({ a: { x: integer(1, 9) }, b: { y: integer(1, 9) } }),
    l: list({ max: 3 }, integer(1, 5)),
  };
  const variables = checkDeclarations(simple);
  const string = encoding(simple).encode({ m: { kind: 'a', x: 2 }, l: [4] });
  const [bits, start] = [formatBits(string), { bits: string.length, variables }];

  test('lists and plots only what applies', () => {
    expect(answerRows(variables, bits)).toEqual([
      ['m.kind', 'a'],
      ['m.a.x', '2'],
      ['l', '[4]'],
    ]);
    const { inputs, genesOf } = inputsOf(start as never);
    const placed = inputs.filter(({ placeOf }) => !Number.isNaN(placeOf(genesOf(string))));
    expect(placed.map(({ name }) => name)).toEqual(['m.kind', 'm.a.x', 'l.length', 'l[0]']);
  });

  test('edits a branch and a list', () => {
    const parts = partsOf(start);
    const shown = (text) => parts.filter((part) => part.appliesIn?.(text) !== false).map(({ name }) => name);
    const edited = parts[3].write(parts[2].write(parts[0].write(bits, 'b'), '7'), '[1, 2]');
    expect([shown(bits), shown(edited)]).toEqual([
      ['m.kind', 'm.a.x', 'l'],
      ['m.kind', 'm.b.y', 'l'],
    ]);
    expect(valuesOfText(variables, edited)).toEqual({ m: { kind: 'b', y: 7 }, l: [1, 2] });
    expect(holdableRows(start)[2].valueOf(bits, '8')).toBe(8);
  });
});

test.each([
  [() => oneOf({}), /one branch or more/],
  [() => oneOf([{}] as never), /needs an object/],
  [() => oneOf({ a: { kind: flag() } }), /cannot have a variable named kind/],
  [() => oneOf({ kind: {} }), /cannot have a branch named kind/],
  [() => oneOf({ a: flag() as never }), /must be an object of variables/],
  [() => oneOf({ a: { c: 3 as never } }), /has 3 as c, which is no variable/],
  [() => list({ min: 3, max: 2 }, flag()), /cannot have from 3 to 2 members/],
  [() => list({ min: 1 } as never, flag()), /cannot have from 1 to undefined/],
  [() => list({ max: 2, most: 3 } as never, flag()), /no use for most/],
  [() => list({ max: 1001 }, flag()), /above the limit of 1,000/],
  [
    () => oneOf({ a: { x: list(60_000, flag()) }, b: { x: list(60_000, flag()) } }),
    /above the limit of 100,000/,
  ],
  [
    () =>
      encoding({ x: Array.from({ length: 9 }).reduce((x) => oneOf({ a: { x } } as never), flag()) as never }),
    /nested beyond/,
  ],
  [() => encoding({ x: { kind: 'oneOf', branches: [null] } as never }), /Declare it as in oneOf/],
])('a wrong declaration is refused: %#', (declare, message) => expect(declare).toThrow(message));
