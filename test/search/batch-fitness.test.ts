import { describe, expect, it } from 'vitest';
import { analyze, type Bits, integer, optimize, type Options, real } from '../../src/index.js';

const ones = (x: Bits): number => x.reduce((sum, bit) => sum + bit, 0);
const base = { bits: 30, goal: 'maximize' } as const;
const essence = ({ best, evaluations, generations, stopReason, front, top }: Record<string, unknown>) => ({
  best,
  evaluations,
  generations,
  stopReason,
  front,
  top,
});

/** `fitness` as a `batchFitness`, with the size of each of its calls. */
function batched<Input, Score>(fitness: (x: Input) => Score) {
  const sizes: number[] = [];
  const batchFitness = (solutions: Input[]): Score[] => (
    sizes.push(solutions.length),
    solutions.map(fitness)
  );
  return { sizes, batchFitness, paid: () => sizes.reduce((sum, size) => sum + size, 0) };
}

describe('batchFitness', () => {
  it.each<Options>([
    {},
    { batchSize: 16 },
    { batchSize: 64 },
    { algorithm: 'pbil' },
    { algorithm: 'rls' },
    { concurrency: 3 },
    { maxStall: 40 },
  ])('gives the run of fitness, and pays for no more, with %o', async (own) => {
    const options = { seed: 3, maxEvaluations: 1103, ...own };
    const { batchFitness, paid } = batched(ones);
    const result = await optimize({ ...base, batchFitness }, options);
    expect(essence({ ...result })).toEqual(
      essence({ ...(await optimize({ ...base, fitness: ones }, { ...options, ahead: 0 })) }),
    );
    expect(paid()).toBe(result.evaluations);
  });

  it('sends the checks for noise along with a batch', async () => {
    const { batchFitness, sizes } = batched(ones);
    await optimize(
      { ...base, batchFitness },
      { seed: 1, maxEvaluations: 100, batchSize: 16, methods: ['walking'] },
    );
    expect(sizes).toEqual([16, 17, 16, 16, 17, 16, 2]);
  });

  it('keeps to the budget wherever the target is met', async () => {
    for (let maxEvaluations = 1; maxEvaluations < 70; maxEvaluations++) {
      const options = { seed: 2, maxEvaluations, algorithm: 'pbil', populationSize: 12 } as const;
      const { batchFitness, paid } = batched(ones);
      const result = await optimize({ ...base, target: 21, batchFitness }, options);
      const single = await optimize({ ...base, target: 21, fitness: ones }, options);
      expect(essence({ ...result })).toEqual(essence({ ...single }));
      expect(paid()).toBe(result.evaluations + (result.unusedCalls ?? 0));
      expect(paid()).toBeLessThanOrEqual(maxEvaluations);
    }
  });

  it('gets only feasible solutions, as named values', async () => {
    const variables = { n: integer(1, 40), x: real(0, 1) };
    type Solution = { n: number; x: number };
    const violation = async ({ n, x }: Solution) => ({ size: n * x - 5 });
    const fitness = ({ n, x }: Solution): number => (expect(n * x).toBeLessThanOrEqual(5), n * x * (1 - x));
    const [problem, options] = [
      { variables, goal: 'maximize', violation } as const,
      { seed: 1, maxEvaluations: 150 },
    ];
    const result = await optimize({ ...problem, batchFitness: async (all) => all.map(fitness) }, options);
    expect(essence({ ...result })).toEqual(
      essence({ ...(await optimize({ ...problem, fitness }, options)) }),
    );
  });

  it('takes several objectives with a violation', async () => {
    const problem = { bits: 20, goal: { left: 'maximize', all: 'minimize' } } as const;
    const fitness = (x: Bits) => ({ left: ones(x.subarray(0, 10)), all: ones(x), violation: 3 - ones(x) });
    const options = { seed: 1, maxEvaluations: 30 };
    const result = await optimize({ ...problem, batchFitness: (all) => all.map(fitness) }, options);
    expect(result.front).toEqual((await optimize({ ...problem, fitness }, options)).front);
  });

  it('finds noise that was not declared, and measures the answer', async () => {
    const { batchFitness, paid } = batched((x: Bits) => ones(x) + 4 * Math.random());
    const { best } = await optimize(
      { ...base, batchFitness },
      { seed: 1, maxEvaluations: 500, methods: ['learning'] },
    );
    expect(best?.standardError).toBeGreaterThan(0);
    expect(paid()).toBe(500);
  });

  it('fails one entry alone, or every entry of a call', async () => {
    const options = {
      seed: 1,
      maxEvaluations: 9,
      algorithm: 'pbil',
      populationSize: 3,
      onFailure: 'skip',
    } as const;
    const answers = [
      () => [1, NaN, new Error('busy')],
      () => Promise.reject(new Error('down')),
      () => [2, Promise.reject(new Error('late')), Promise.resolve(3)],
    ];
    const result = await optimize({ ...base, batchFitness: () => answers.shift()?.() ?? [] }, options);
    expect([result.failedEvaluations, result.best?.fitness]).toEqual([6, 3]);
  });

  it('gives up a call that outlasts evaluationTimeout', async () => {
    const hanging = optimize(
      { ...base, batchFitness: () => new Promise(() => undefined) },
      { evaluationTimeout: 0.001 },
    );
    await expect(hanging).rejects.toThrow('evaluationTimeout');
  });

  it.each([
    [[1, 2], 'was given 3 solutions, but returned a list of 2.'],
    [undefined, 'must return a list with a score for each solution. Is a return missing?'],
    [[1, '2', 3], "The score at index 1 is wrong. batchFitness returned the string '2'"],
  ])('refuses %j even where failures are skipped', async (returned, message) => {
    const options = { algorithm: 'pbil', populationSize: 3, onFailure: 'skip' } as const;
    await expect(optimize({ ...base, batchFitness: () => returned as never }, options)).rejects.toThrow(
      message,
    );
  });

  it('cannot be given together with fitness', async () => {
    await expect(optimize({ ...base, fitness: ones, ...{ batchFitness: () => [] } })).rejects.toThrow(
      'cannot have both',
    );
  });

  it('serves an analysis in batches', async () => {
    const { batchFitness, sizes } = batched(ones);
    const small = { ...base, bits: 8, options: { seed: 1 } };
    expect(await analyze({ ...small, batchFitness }).ask('summary', {})).toEqual(
      await analyze({ ...small, fitness: ones }).ask('summary', {}),
    );
    expect(Math.max(...sizes)).toBe(100);
  });
});
