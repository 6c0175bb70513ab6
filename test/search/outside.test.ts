import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Asked, choice, integer, Optimizer, permutation, real } from '../../src/index.js';
import { Random } from '../../src/space/random.js';

const variables = { a: real(-5, 5), b: real(-5, 5), n: integer(0, 20) };
const bowl = ({ a, b, n }) => (a - 1) ** 2 + (b + 2) ** 2 + (n - 7) ** 2 / 9;
const ones = (values) => values.reduce((sum, bit) => sum + bit, 0);
const scored = (asked: Asked<any>[], fitness) =>
  new Map(asked.map(({ id, values }) => [id, fitness(values)]));
const throughJson = (optimizer: Optimizer<any>, more?) =>
  Optimizer.restore<any>(JSON.parse(JSON.stringify(optimizer.save())), more);

const algorithms = {
  climber: ({ randomSolution, neighbour, start }) => {
    let state = { best: start[0] ?? randomSolution(), cost: Infinity, tried: undefined };
    return {
      ask: () => [(state.tried = neighbour(state.best))],
      tell: ([cost]) => void (cost <= state.cost && (state = { ...state, best: state.tried, cost })),
      save: () => state,
      restore: (saved) => void (state = saved),
    };
  },
};

const steps = fc.array(
  fc.record({
    count: fc.constantFrom(1, 1, 3, 25),
    picks: fc.array(fc.nat(), { maxLength: 20 }),
    twist: fc.constantFrom('none', 'none', 'failed', 'infeasible', 'corrected'),
  }),
  { minLength: 3, maxLength: 9 },
);

test.each([
  'auto',
  'pbil',
  'cga',
  'umda',
  'cma',
  'gomea',
  'rls',
  'one-plus-one',
  'annealing',
  'random',
  'climber',
])(
  '%s hands out new solutions whatever it is told, knows the best, and goes on alike from a save',
  (algorithm) => {
    const [space, fitness] = algorithm === 'gomea' ? [{ bits: 30 }, ones] : [{ variables }, bowl];
    const hold = algorithm === 'gomea' ? { 2: 1 } : { n: 4 };
    const play = (plan, pass: (optimizer: Optimizer<any>) => Optimizer<any>) => {
      let optimizer = new Optimizer<any>({
        ...space,
        goal: 'minimize',
        algorithm,
        algorithms,
        hold,
        seed: 3,
      });
      const [all, truth] = [[] as Asked<any>[], new Map<number, number>()];
      for (const { count, picks, twist } of plan) {
        const asked = optimizer.ask(count);
        expect(asked).toHaveLength(count);
        all.push(...asked);
        optimizer = pass(optimizer);
        const { waiting } = optimizer;
        const scores = scored(
          picks.map((pick) => waiting[pick % waiting.length]),
          fitness,
        );
        const [first] = scores.keys();
        if (first && twist === 'failed') scores.set(first, NaN);
        if (first && twist === 'infeasible') scores.set(first, { fitness: -1, violation: 2 });
        optimizer.tell(first && twist === 'corrected' ? new Map([...scores, [first, -99]]) : scores);
        if (first && twist === 'corrected') optimizer.correct({ [first]: scores.get(first) });
        for (const [id, score] of scores) if (Number.isFinite(score)) truth.set(id, score);
        optimizer = pass(optimizer);
        const { best } = optimizer;
        if (truth.size > 0)
          expect([best?.fitness, truth.get(best!.id!)]).toEqual(Array(2).fill(Math.min(...truth.values())));
      }
      expect(new Set(all.map(({ bits }) => bits)).size).toBe(all.length);
      for (const { values } of all) expect({ ...values }).toMatchObject(hold);
      return all;
    };
    fc.assert(
      fc.property(steps, (plan) => {
        expect(play(plan, (each) => throughJson(each, { algorithms }))).toEqual(play(plan, (each) => each));
      }),
      { numRuns: 5, seed: 1 },
    );
  },
);

describe('auto keeps searching', () => {
  const create = () => new Optimizer({ variables, goal: 'minimize', seed: 2 });
  // The best of 150 random solutions is about 1.
  const GOOD = 0.1;

  test.each([
    [1, 0],
    [1, 0.25],
    [10, 0.25],
    [50, 0],
  ])('%i at a time, with a share of %d never told', (count, lost) => {
    const [optimizer, random] = [create(), new Random(1)];
    while (optimizer.evaluations < 150)
      optimizer.tell(
        scored(
          optimizer.ask(count).filter(() => random.uniform() >= lost),
          bowl,
        ),
      );
    expect(optimizer.best?.fitness).toBeLessThan(GOOD);
  });

  test('with a dozen always out, told in any order', () => {
    const [optimizer, random] = [create(), new Random(1)];
    const out = optimizer.ask(12);
    while (optimizer.evaluations < 150) {
      optimizer.tell(scored(out.splice(random.below(out.length), 1), bowl));
      out.push(...optimizer.ask(1));
    }
    expect(optimizer.best?.fitness).toBeLessThan(GOOD);
  });
});

test('a correction takes the search away from a mistyped score', () => {
  const distanceAfter = (isCorrected: boolean) => {
    const optimizer = new Optimizer({ bits: 60, goal: 'minimize', algorithm: 'one-plus-one', seed: 1 });
    const [first] = optimizer.ask(1);
    optimizer.tell({ [first.id]: -1000 });
    for (let i = 0; i < 400; i++) {
      if (i === 20 && isCorrected) optimizer.correct({ [first.id]: ones(first.values) });
      optimizer.tell(scored(optimizer.ask(1), ones));
    }
    return ones(optimizer.ask(1)[0].values);
  };
  expect([distanceAfter(true) < 5, distanceAfter(false) > 15]).toEqual([true, true]);
});

test('a front is exact after failures, late scores and a correction', () => {
  const goal = { cost: 'minimize', gain: 'maximize' } as const;
  let optimizer = new Optimizer({ variables: { n: integer(0, 11) }, goal, seed: 1 });
  const score = ({ n }) => (n === 5 ? 'failed' : { cost: n, gain: n % 4 === 3 ? 0 : n });
  const asked = [...optimizer.ask(5), ...optimizer.ask(50)].reverse();
  const wrong = asked.find(({ values }) => values.n === 3)!.id;
  optimizer.tell(new Map([...scored(asked, score), [wrong, { cost: 0, gain: 99 }]]));
  expect(optimizer.front?.map(({ id }) => id)).toEqual([wrong]);
  optimizer = throughJson(optimizer);
  optimizer.correct({ [wrong]: score({ n: 3 }) });
  expect(throughJson(optimizer).front?.map(({ values }) => values.n)).toEqual([0, 1, 2, 4, 6, 8, 9, 10]);
});

test.each(['auto', 'pbil', 'rls'])(
  '%s hands out a small space once, and then says that none is left',
  (algorithm) => {
    const small = { order: permutation(4), kind: choice(['a', 'b', 'c']) };
    const optimizer = new Optimizer({ variables: small, goal: 'minimize', algorithm, seed: 1 });
    const seen: string[] = [];
    for (let asked; (asked = optimizer.ask(7)).length > 0;) {
      seen.push(...asked.map(({ values }) => JSON.stringify(values)));
      optimizer.tell(scored(asked.slice(1), ({ order }) => order[0]));
    }
    expect([seen.length, new Set(seen).size]).toEqual([72, 72]);
    expect(optimizer.shortfall).toBe('No solution is left to ask for. 11 scores have yet to come.');
  },
);

test('start comes first, history is not asked for again, and the budget is kept', () => {
  const history = [0, 1, 2].map((n) => ({ values: { n }, fitness: 10 + n }));
  const settings = { variables: { n: integer(0, 9) }, start: [{ n: 8 }, { n: 1 }], history };
  const optimizer = new Optimizer({ ...settings, goal: 'maximize', maxEvaluations: 6, seed: 1 });
  expect(optimizer.best).toMatchObject({ fitness: 12, given: true });
  const asked = optimizer.ask(9).map(({ values }) => values.n);
  expect([asked.length, asked[0], asked.filter((n) => n < 3)]).toEqual([6, 8, []]);
  expect(optimizer.shortfall).toContain('The budget of 6 is spent');
});

test('a tell that is refused changes nothing', () => {
  const optimizer = new Optimizer({ bits: 20, goal: 'maximize', seed: 1 });
  optimizer.ask(3);
  optimizer.tell({ 1: { fitness: 4, violation: { heat: 0 } } });
  const before = optimizer.save();
  expect(() => optimizer.tell({ 2: 1, 4: 1 })).toThrow("No solution has the id '4'. Ids go from 1 to 3.");
  expect(() => optimizer.tell({ 2: 1, 1: 1 })).toThrow('Solution 1 has a score already');
  expect(() => optimizer.tell({ 2: 1, 3: 'high' as never })).toThrow('solution 3 does not fit');
  expect(() => optimizer.tell({ 2: { violation: { haet: 1 } } })).toThrow("the rule 'haet'");
  expect(() => optimizer.correct({ 1: 1, 2: 1 })).toThrow('Solution 2 has no score to correct.');
  expect(() => optimizer.ask(0)).toThrow('count must be');
  expect(() => optimizer.ask(1e9)).toThrow('limit of 10,000');
  expect(optimizer.save()).toEqual(before);
  expect(() => Optimizer.restore(JSON.stringify(before) as never)).toThrow('JSON.parse');
});

test('a loop of whole generations takes null and NaN, and can be saved in the middle of one, however long it is', () => {
  const run = (pass: (optimizer: Optimizer<any>) => Optimizer<any>) => {
    let optimizer = new Optimizer<any>({ bits: 200, goal: 'maximize', algorithm: 'pbil', seed: 1 });
    let most = 0;
    for (let generation = 0; generation < 300; generation++) {
      const scores = optimizer.ask().map(ones);
      if (generation % 70 === 0) [optimizer, scores[0], scores[1]] = [pass(optimizer), null, NaN];
      optimizer.tell(scores);
      most = Math.max(most, ...scores.filter(Number.isFinite));
    }
    expect([optimizer.best?.fitness, optimizer.waiting.length, optimizer.evaluations]).toEqual([
      most,
      5,
      2995,
    ]);
    expect(() => optimizer.correct({ 2: 1 })).toThrow('ask(count)');
    return optimizer.probabilities;
  };
  expect(run(throughJson)).toEqual(run((each) => each));
});
