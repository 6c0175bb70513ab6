import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import { describeRules } from '../../src/format/rules.js';
import { analyze, choice, list, optimize, Optimizer, real } from '../../src/index.js';
import { sealState, unsealState } from '../../src/node/log/sealed-state.js';
import { checkProblem } from '../../src/problem/problem.js';
import { Search } from '../../src/search/search.js';
import { MAX_RULE_NAME, MAX_RULES, RuleReader, totalOf, violationsOf } from '../../src/space/rules.js';

/** The least is 2 ln 2, where `stress` is 0. */
const rulesOfBeam = ({ a, b }) => ({ width: a - 2, stress: Math.exp(-a) + Math.exp(-b) - 1 });
const BEAM = {
  variables: { a: real(0, 3), b: real(0, 3) },
  goal: 'minimize' as const,
  fitness: ({ a, b }) => a + b,
  violation: rulesOfBeam,
};
const jointly = ({ fitness, violation, ...rest }) =>
  ({ ...rest, fitness: (x) => ({ fitness: fitness(x), violation: violation(x) }) }) as any;

/** Thirty jobs on five machines, with little room to spare. */
const loadsOf = ({ machine }) => {
  const loads = [0, 0, 0, 0, 0];
  machine.forEach((k, job) => (loads[k] += 1 + ((job * 37 + k * 53 + job * k * 11) % 29)));
  return loads.map((load) => load - 45);
};
const JOBS = {
  variables: { machine: list(30, choice([0, 1, 2, 3, 4])) },
  goal: 'minimize' as const,
  fitness: ({ machine }) => machine.reduce((sum, k, job) => sum + ((job * 7 + k * 13 + job * k) % 10), 0),
  violation: loadsOf,
};
const SHORT = { seed: 1, maxEvaluations: 400 };

test('the amounts do not depend on the order of the keys, and come back as they were given', () => {
  const entries = fc.uniqueArray(fc.tuple(fc.string(), fc.double({ noNaN: true })), {
    selector: ([name]) => name,
  });
  fc.assert(
    fc.property(entries, (given) => {
      const reader = new RuleReader('violation');
      const amounts = reader.read(Object.fromEntries(given));
      expect(reader.read(Object.fromEntries(given.toReversed()))).toEqual(amounts);
      const back = violationsOf(reader.rules!, amounts);
      expect(Object.entries(back!)).toEqual(Object.entries(Object.fromEntries(given)));
      expect(totalOf(amounts) > 0).toBe(given.some(([, amount]) => amount > 0));
    }),
    { seed: 1 },
  );
});

test('the best has the amounts of its own solution, with any algorithm and shape', async () => {
  const rules = fc.array(fc.tuple(fc.nat(7), fc.nat(7), fc.integer({ min: -1, max: 2 })), {
    minLength: 1,
    maxLength: 5,
  });
  const algorithm = fc.constantFrom('auto', 'pbil', 'rls', 'random');
  await fc.assert(
    fc.asyncProperty(
      rules,
      algorithm,
      fc.boolean(),
      fc.boolean(),
      async (given, algorithm, isNamed, isJoint) => {
        const amountsOf = (x) => given.map(([i, j, most]) => x[i] + x[j] - most);
        const violation = (x) =>
          isNamed ? Object.fromEntries(amountsOf(x).map((amount, k) => [`r${9 - k}`, amount])) : amountsOf(x);
        const fitness = (x) => {
          if (!isJoint) expect(totalOf(amountsOf(x))).toBe(0);
          return x.reduce((sum, bit) => sum + bit);
        };
        const problem = { bits: 8, goal: 'maximize' as const, fitness, violation };
        const { best } = await optimize(isJoint ? jointly(problem) : problem, {
          algorithm,
          seed: 1,
          maxEvaluations: 60,
        });
        const x = Array.from(best!.bits, Number);
        expect([best!.violations, best!.violation]).toEqual([violation(x), totalOf(amountsOf(x))]);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

describe.each([
  ['numbers', BEAM, 400],
  ['choices', JOBS, 1500],
] as [string, any, number][])('on %s', (_name, problem, maxEvaluations) => {
  const options = { seed: 1, maxEvaluations };

  test('every way of giving the rules makes the same run', async () => {
    const { best } = await optimize(problem, options);
    let calls = 0;
    const reused = new Float64Array(5);
    const shuffled = (x) => {
      const amounts = problem.violation(x);
      if (Array.isArray(amounts)) return (reused.set(amounts), reused);
      return Object.fromEntries(calls++ % 2 ? Object.entries(amounts) : Object.entries(amounts).reverse());
    };
    const joint = jointly(problem);
    for (const [other, more] of [
      [{ ...problem, violation: shuffled }],
      [{ ...problem, violation: async (x) => problem.violation(x) }, { concurrency: 3 }],
      [{ ...problem, fitness: async (x) => problem.fitness(x) }],
      [joint],
      [{ ...joint, fitness: async (x) => joint.fitness(x) }, { concurrency: 3 }],
    ])
      expect((await optimize(other, { ...options, ...more })).best).toEqual(best);
  });

  test('a run that is broken inside its generations ends as an unbroken one', async () => {
    const checked = checkProblem(problem);
    const create = () => new Search(checked, resolveOptions(options, checked), { resumable: true });
    const whole = create();
    await whole.advance();
    let search = create();
    for (let until = 13; !search.stopReason; until += Math.ceil(until / 3)) {
      await search.advance(until);
      const saved = unsealState(sealState(search.save())) as any;
      if (!search.stopReason) (search = create()).restore(saved);
    }
    expect(search.tally.bestBits).toEqual(whole.tally.bestBits);
    expect(search.tally.bestEvaluation).toBe(whole.tally.bestEvaluation);
  });
});

test('one call that gives both is made once an evaluation, and the search follows the rule', async () => {
  let calls = 0;
  const fitness = (x) => {
    calls++;
    const violation = rulesOfBeam(x);
    return violation.stress > 0 ? { violation } : { fitness: x.a + x.b, violation };
  };
  const { best, evaluations } = await optimize(
    { variables: BEAM.variables, goal: 'minimize', fitness },
    SHORT,
  );
  expect(calls).toBe(evaluations);
  expect(best!.fitness).toBeCloseTo(2 * Math.LN2, 5);
});

test.each([
  ['a single number', (x) => rulesOfBeam(x).stress, false],
  ['named rules', rulesOfBeam, false],
  ['named rules under noise', rulesOfBeam, true],
])('with %s the algorithm is told the signed amounts', async (_name, violation, noisy) => {
  const checked = checkProblem({ ...BEAM, violation, noisy });
  const search = new Search(checked, resolveOptions(SHORT, checked));
  const tell = search.algorithm.tell.bind(search.algorithm);
  const signs = new Set();
  search.algorithm.tell = (costs, violations, amounts) => {
    expect(amounts!.map((each) => totalOf(each!))).toEqual([...violations]);
    for (const each of amounts!) signs.add(Math.sign(each![0]));
    tell(costs, violations, amounts);
  };
  await search.advance();
  expect([signs.has(-1), signs.has(1)]).toEqual([true, true]);
});

test('under noise the answer has its own amounts', async () => {
  const fitness = (x) => BEAM.fitness(x) + Math.random();
  const { best } = await optimize({ ...BEAM, fitness, noisy: true }, SHORT);
  expect(best!.violations).toEqual(rulesOfBeam(best!.values as any));
});

test('an Optimizer follows the rules that it is told', () => {
  const optimizer = new Optimizer({ variables: BEAM.variables, goal: 'minimize', ...SHORT });
  let least = Infinity;
  for (let calls = 0; calls < 400;) {
    const asked = optimizer.ask().map(optimizer.decode);
    calls += asked.length;
    for (const x of asked) if (rulesOfBeam(x).stress <= 0) least = Math.min(least, BEAM.fitness(x));
    optimizer.tell(asked.map(BEAM.fitness), asked.map(rulesOfBeam));
  }
  expect(least).toBeCloseTo(2 * Math.LN2, 5);
  const asked = optimizer.ask();
  expect(() =>
    optimizer.tell(
      asked.map(() => 0),
      asked.map(() => ({ width: 0 })),
    ),
  ).toThrow(/string 0.* no rule 'stress'/);
});

test('a list of one rule makes the same run as its number', async () => {
  const total = (x) => totalOf(loadsOf(x));
  const options = { seed: 1, maxEvaluations: 2000 };
  const { best } = await optimize({ ...JOBS, violation: total }, options);
  expect((await optimize({ ...JOBS, violation: (x) => [total(x)] }, options)).best).toMatchObject(best!);
});

test('a rule in far larger units does not hide the others', async () => {
  const violation = (x) => loadsOf(x).map((amount, k) => (k < 2 ? 1e6 * amount : amount));
  for (const seed of [1, 2, 3]) {
    const { best } = await optimize({ ...JOBS, violation }, { seed, maxEvaluations: 1500 });
    expect(best!.violation).toBe(0);
  }
});

test('an analysis finds the same from either form', async () => {
  const problem = {
    bits: 6,
    goal: 'maximize' as const,
    fitness: (x) => x[0] + 2 * x[1] + x[2],
    violation: (x) => ({ pair: x[0] + x[1] - 1, last: -x[5] }),
  };
  const summed = { ...problem, violation: (x) => totalOf(Object.values(problem.violation(x))) };
  const [expected, ...others] = await Promise.all(
    [summed, problem, jointly(problem)].map((each) =>
      analyze({ ...each, options: { seed: 1 } }).ask('summary', {}),
    ),
  );
  expect(JSON.stringify(expected)).toContain('"feasible":48');
  expect(others).toEqual([expected, expected]);
});

const alternating = (first, later) => {
  let calls = 0;
  return () => (calls++ === 0 ? first : later);
};

test.each([
  [() => ({ cover: 0, rest: NaN }), "violation returned NaN for the rule 'rest'"],
  [() => [0, '3'], "the string '3' for rule [1]"],
  [() => ({ rest: true }), "the boolean true for the rule 'rest'"],
  [() => false, 'the boolean false, but it must return a number'],
  [() => ({ days: [1, 2] }), "[1, 2] for the rule 'days'"],
  [() => ({ rest: undefined }), "undefined for the rule 'rest'"],
  [() => new Map([['rest', 1]]), 'returned a Map'],
  [() => undefined, 'Is a return missing?'],
  [() => Array(MAX_RULES + 1).fill(0), '1,001 rules, above the limit of 1,000'],
  [() => ({ ['a'.repeat(MAX_RULE_NAME + 1)]: 0 }), 'above the limit of 200 characters'],
  [alternating({ a: 0 }, { a: 0, b: 1 }), "the rule 'b', which an earlier call did not have"],
  [alternating({ a: 0, b: 1 }, { a: 0 }), "no rule 'b', which an earlier call had"],
  [alternating([0], [0, 1]), 'a list of 2, after a list of 1'],
  [alternating(0, { a: 1 }), 'rules by name, after one number'],
] as [any, string][])('a bad violation is refused (%#)', async (violation, message) => {
  await expect(optimize({ bits: 9, goal: 'maximize', fitness: () => 0, violation })).rejects.toThrow(message);
});

test.each([
  [{ fitness: () => ({ violation: 0 }) }, 'undefined as the fitness of a feasible solution'],
  [{ fitness: () => ({ fitness: 1, violations: [1] }) }, "Did you mean 'violation'?"],
  [
    { fitness: () => ({ fitness: 1, violation: { a: 'x' } }) },
    "As its violation, fitness returned the string 'x' for the rule 'a'",
  ],
  [{ fitness: () => ({ score: 1 }) }, 'it may return { fitness, violation }'],
  [
    { fitness: () => ({ fitness: 1, violation: 1 }), violation: () => 0 },
    'Give all the rules in one of them',
  ],
] as [any, string][])('a bad score is refused (%#)', async (members, message) => {
  await expect(optimize({ bits: 9, goal: 'maximize', ...members })).rejects.toThrow(message);
});

test('a NaN amount can be skipped, and the cause names its rule', async () => {
  const violation = (x) => ({ rest: x[0] ? NaN : 0 });
  const problem = { bits: 4, goal: 'maximize' as const, fitness: (x) => x[1], violation };
  const { failures, best } = await optimize(problem, { seed: 1, onFailure: 'skip' });
  expect([failures![0].message, best!.fitness]).toEqual(["violation returned NaN for the rule 'rest'.", 1]);
});

test.each([
  [undefined, undefined],
  [[], undefined],
  [{ rest: 1, nights: -2, 'early\ncover': 3 }, 'Breaks 2 of 3 rules: early cover by 3, rest by 1'],
  [[0, 2], 'Breaks 1 of 2 rules: rule [1] by 2'],
  [{ a: 0, b: 0, c: 0 }, 'All 3 rules hold'],
  [{ a: -4, b: 0 }, 'Both rules hold: b at 0, a at -4'],
  [Array(8).fill(1), expect.stringMatching(/^Breaks 8 of 8 rules: .*rule \[5\] by 1, and 2 more$/)],
])('the rules %j are put into words', (violations, words) => {
  expect(describeRules({ violations })).toEqual(words);
});
