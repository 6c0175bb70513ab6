import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveChanges } from '../../src/algorithms/changes.js';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import {
  integer,
  optimize,
  Optimizer,
  permutation,
  ProbabilityModel,
  real,
  shares,
} from '../../src/index.js';
import { restoreFields, saveFields } from '../../src/space/fields.js';
import { Random } from '../../src/space/random.js';
import { climber } from '../support/climber.js';
import { genetic } from '../support/genetic.js';
import { oneMax } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

const problem = { bits: 4, goal: 'maximize', fitness: oneMax } as const;
const run = (mine, options = {}, members = {}) =>
  optimize(
    { ...problem, algorithms: { mine }, ...members },
    { algorithm: 'mine', maxEvaluations: 9, ...options },
  );

test('it is told costs in the order asked, lower for better, and infinite where infeasible', async () => {
  const told: unknown[] = [];
  const mine = ({ params, maxEvaluations }) => ({
    ask: () => [[1, 0, 0, 0], Uint8Array.of(1, 1, 0, 0), Float32Array.of(1, 1, 1, 0)],
    tell: (...scores) => told.push([...scores, params, maxEvaluations]),
  });
  const { probabilities } = await run(
    mine,
    { params: { b: 2 } },
    { violation: (x) => 5 * x[2], options: { params: { a: 1 } } },
  );
  expect(told[0]).toEqual([[-1, -2, Infinity], [0, 0, 5], { a: 1, b: 2 }, 9]);
  expect(probabilities).toEqual([1, 2 / 3, 1 / 3, 0]);
});

test('optimize and ask/tell give it the same run from the same seed', async () => {
  const options = { algorithm: 'genetic', seed: 5, params: { size: 8 } };
  const seen: string[] = [];
  const fitness = (x) => (seen.push(x.join('')), oneMax(x));
  const result = await optimize(
    { bits: 40, goal: 'maximize', target: 40, fitness, algorithms: { genetic } },
    options,
  );
  expect(result.stopReason).toBe('target');
  const optimizer = new Optimizer({ bits: 40, goal: 'maximize', algorithms: { genetic }, ...options });
  const asked = new Set<string>();
  while (optimizer.generations <= result.generations)
    optimizer.tell(optimizer.ask().map((x) => (asked.add(x.join('')), oneMax(x))));
  expect(seen.filter((string) => !asked.has(string))).toEqual([]);
});

test.each([
  [[], 'it returned []'],
  [undefined, 'it returned undefined'],
  [[0, 1, 0, 1], 'string 0 is 0'],
  [['0101'], "string 0 is '0101'"],
  [[[0, 1, 0, 1], [0]], 'string 1 has 1'],
  [[[0, 1, 2, 1]], 'string 0 has 2 at bit 2'],
  [[[0, true, 0, 1]], 'string 0 has true at bit 1'],
  [Promise.resolve([[0, 1, 0, 1]]), 'it is async'],
])('an ask that returns %j is refused', async (asked, fault) => {
  await expect(run(() => ({ ask: () => asked, tell() {} }))).rejects.toThrow(fault);
});

test.each([
  [{ algorithm: 'mien' }, {}, "Did you mean 'mine'"],
  [{ algorithm: undefined, params: { a: 1 } }, {}, 'params are for an algorithm of your own'],
  [{ params: { a: () => 1 } }, {}, 'params must be an object of JSON values'],
  [{}, { algorithms: { cGA: genetic } }, 'is a built-in algorithm'],
  [{}, { algorithms: { mine: {} } }, 'must be a function'],
  [{}, { algorithms: { mine: () => ({ ask() {} }) } }, 'it has no tell'],
  [
    {},
    { algorithms: { mine: (given) => ({ ...genetic(given), probabilities: () => [0, 1, 2, 1] }) } },
    'gave 2 for bit 2',
  ],
])('%j with %j is refused', async (options, members, message) => {
  await expect(run(genetic, options, members)).rejects.toThrow(message);
});

test('ProbabilityModel moves by the rate times Σ w (x − p), where the gate allows, and learns from changed strings', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 40 }), fc.boolean(), (seed, bits, gated) => {
      const random = new Random(seed);
      const model = new ProbabilityModel({
        bits,
        random: () => random.uniform(),
        weights: [0.7, 0.3, 0],
        margin: 0,
      });
      for (let generation = 0; generation < 30; generation++) {
        const strings = model.sample();
        strings[1][0] = generation % 2;
        const before = [...model.probabilities];
        const direction = (bit) => 0.7 * strings[1][bit] + 0.3 * strings[2][bit] - before[bit];
        const gate = (bit, d) => (expect(d).toBeCloseTo(direction(bit), 12), bit % 3 > 0);
        const learningRate = generation === 9 ? 1 : 0.4;
        model.update([3, 1, 2], undefined, { learningRate, gate: gated ? gate : undefined });
        before.forEach((p, bit) =>
          expect(model.probabilities[bit]).toBeCloseTo(
            p + (gated && bit % 3 === 0 ? 0 : learningRate * direction(bit)),
            12,
          ),
        );
      }
    }),
    { numRuns: 20 },
  );
});

test('state is saved by name, whatever its order and kind', () => {
  const make = (scale) => ({
    grid: [[scale], [2 * scale]],
    seen: new Map([['a', scale]]),
    random: new Random(scale),
  });
  const { grid, seen, random } = make(7);
  const reordered = { random, seen, grid, added: 1 };
  restoreFields(reordered, saveFields(make(3)));
  expect(reordered).toEqual({ ...make(3), added: 1 });
  expect(reordered.random).toBe(random);
  expect(() => restoreFields({ grid }, saveFields(make(3)))).toThrow('a field seen');
});

const fileWith = (members: string) => `export const bits = 9, goal = 'max', fitness = (x) => x[0] + x[1];
export const options = { algorithm: 'mine', maxEvaluations: 50, seed: 1 };
export const algorithms = {
  other: () => ({ ask: () => [], tell() {} }),
  mine({ bits, random }) {
    let count = 0;
    return {
      ask() { return ({ ...process.env }).WRONG && count === 20 ? [] : [Array.from({ length: bits }, (_, i) => (count >> i) & 1)]; },
      tell() { if (({ ...process.env }).THROW && count === 20) throw new Error('oops'); count++; },
      ${members}
    };
  },
};`;
const SAVING =
  'save: () => count, restore(saved) { count = saved; }, stateVersion: Number(({ ...process.env }).VERSION ?? 1),';
const RESUME = ['resume', 'run.jsonl', '--max-evaluations', '99', '--json'];

test.each([
  ['WRONG', 8],
  ['THROW', 9],
])('%s is reported at line %i, and the run goes on exactly once it is mended', async (fault, line) => {
  const { start, pbil } = workspace({ 'f.ts': fileWith(SAVING) });
  const { status, json } = await start(['run', 'f.ts', '--log', 'run.jsonl', '--json'], { [fault]: '1' })
    .ended;
  expect([status, json.failure.location.line, json.best.fitness]).toEqual([1, line, 2]);
  const whole = await pbil('run', 'f.ts', '--max-evaluations', '99', '--no-log', '--json');
  expect((await pbil(...RESUME)).json).toEqual({
    ...whole.json,
    seconds: expect.any(Number),
    log: expect.any(String),
  });
});

test.each([
  ['', {}, 'has no save and restore'],
  ['save: () => 0, restore() {}', {}, 'Does save leave out some of its state'],
  [SAVING, { VERSION: '2' }, 'saved version 1 of the state of mine, which now has version 2'],
])('with %j and %j it never goes on with wrong state', async (members, env, message) => {
  const { start, pbil } = workspace({ 'f.ts': fileWith(members) });
  expect((await pbil('run', 'f.ts', '--log', 'run.jsonl')).status).toBe(0);
  expect(await start(RESUME, env).ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

const named = { bits: undefined, variables: { depth: integer(1, 9), tour: permutation(['a', 'b', 'c']) } };

test('it may ask for named values beside strings, and encode and decode them', async () => {
  const values = { depth: 4, tour: ['c', 'a', 'b'] };
  const seen: unknown[] = [];
  const mine = ({ encode, decode }) => ({
    ask: () => [values, encode({ ...values, depth: 5 }), decode(encode({ ...values, depth: 6 }))],
    tell() {},
  });
  await run(mine, { maxEvaluations: 3 }, { ...named, fitness: (x) => seen.push(x) });
  expect(seen).toEqual([4, 5, 6].map((depth) => ({ ...values, depth })));
});

test.each([
  [() => [{ depth: 4, tour: ['a', 'a', 'b'] }], 'solution 0 has wrong values: tour must be a list of 3'],
  [() => [{ depht: 4 }], "There is no variable 'depht'"],
  [() => ({ depth: 4 }), 'each named values or 10 zeros and ones, but it returned'],
  [({ neighbour }) => [neighbour()], 'neighbour takes named values or a string of 10 zeros and ones'],
  [({ decode }) => [decode([0, 1])], 'but its argument has 2'],
])('wrong values are refused: %#', async (ask, message) => {
  const mine = (context) => ({ ask: () => ask(context), tell() {} });
  await expect(run(mine, {}, { ...named, fitness: () => 0 })).rejects.toThrow(message);
});

test('a neighbour differs in one free value, has the form of its argument, and leaves that alone', () => {
  const variables = { ...named.variables, rate: real(0, 1) };
  const mine = ({ randomSolution, neighbour, encode, decode }) => {
    for (let k = 0; k < 200; k++) {
      const from = randomSolution();
      const copy = structuredClone(from);
      const to = k % 2 ? neighbour(from) : decode(Array.from(neighbour(encode(from))));
      const changed = Object.keys(from).filter((name) => String(from[name]) !== String(to[name]));
      expect([from, from.depth, to.depth, changed.length]).toEqual([copy, 3, 3, 1]);
    }
    return { ask: () => [], tell() {} };
  };
  new Optimizer({
    variables,
    goal: 'minimize',
    algorithms: { mine },
    algorithm: 'mine',
    seed: 1,
    hold: { depth: 3 },
  });
  expect.assertions(200);
});

test('the manual’s climber finds a tour, a mix and a number together, within a rule', async () => {
  const variables = { tour: permutation(12), mix: shares(3), rate: real(0, 1) };
  const fitness = ({ tour, mix, rate }) =>
    tour.reduce((sum, city, i) => sum + Math.abs(city - tour.at(i - 1)), (mix[0] - 0.5) ** 2 + rate);
  const members = {
    bits: undefined,
    variables,
    goal: 'minimize',
    fitness,
    violation: ({ rate }) => 0.9 - rate,
  };
  const { best } = await run(climber, { seed: 1, maxEvaluations: 4000 }, members);
  expect(best.fitness).toBeCloseTo(22.9, 3);
});

test('its hold cannot change during the run', () => {
  const setting = { bits: 4, algorithms: { climber } };
  const options = resolveOptions({ algorithm: 'climber', hold: { 0: 1 } }, setting);
  expect(() => resolveChanges({ hold: {} }, setting, options, options)).toThrow('only be set before its run');
});
