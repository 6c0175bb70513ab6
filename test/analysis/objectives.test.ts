import { expect, test } from 'vitest';
import { analyze, integer } from '../../src/index.js';
import { workspace } from '../support/workspace.js';

const gain = (x) => 3 * x[0] + x[1] * x[2];
const cost = (x) => x[0] + 2 * x[3];
const common = { bits: 4, violation: (x) => x[1] + x[3] - 1, options: { seed: 1 } };
const both = {
  ...common,
  goal: { gain: 'maximize', cost: 'minimize' },
  fitness: (x) => ({ cost: cost(x), gain: gain(x) }),
} as const;

const QUESTIONS = [
  ['summary', {}],
  ['step', {}],
  ['interactions', {}],
  ['field', { pair: [0, 3], held: [0.5] }],
  ['costs', { bits: '1010' }],
  ['score', { bits: '1001' }],
  ['probe', { probabilities: [0.5] }],
] as const;

test('each objective is analysed as if it were the only one, whichever came before', async () => {
  const analyzer = analyze(both);
  for (const [objective, fitness] of Object.entries({ cost, gain })) {
    const alone = analyze({ ...common, goal: both.goal[objective], fitness });
    for (const [kind, query] of QUESTIONS as any)
      expect(await analyzer.ask(kind, { ...query, objective }), kind).toMatchObject(
        await alone.ask(kind, query),
      );
    expect((await analyzer.ask('summary', { objective })).objective).toBe(objective);
  }
});

test('noise in one objective leaves the analysis of another exact', async () => {
  let calls = 0;
  const analyzer = analyze({
    variables: { depth: integer(1, 9) },
    goal: { time: 'minimize', size: 'maximize' },
    fitness: async ({ depth }) => ({ time: depth + Math.sin(calls++), size: depth }),
  });
  expect(await analyzer.ask('summary', { objective: 'time' })).toMatchObject({ noisy: true });
  expect(await analyzer.ask('summary', { objective: 'size' })).toMatchObject({
    noisy: false,
    optima: { global: { best: [{ values: { depth: 9 }, fitness: 9 }] } },
  });
});

test('a question without a known objective is refused with the names', async () => {
  const analyzer = analyze(both);
  expect((await analyzer.ask('objectives', {})).map(({ name }) => name)).toEqual(['gain', 'cost']);
  await expect(analyzer.ask('probe', { probabilities: [0.5] })).rejects.toThrow(
    "Set objective to 'gain' or 'cost'.",
  );
  await expect(analyzer.ask('summary', { objective: 'cots' })).rejects.toThrow("Did you mean 'cost'?");
  await expect(
    analyze({ bits: 4, goal: 'minimize', fitness: cost }).ask('summary', { objective: 'cost' }),
  ).rejects.toThrow('this problem has one');
});

test('pbil analyze takes --objective, and names it', async () => {
  const { pbil } = workspace({
    'f.ts': `export const bits = 2, goal = { gain: 'max', cost: 'min' };
      export const fitness = (x) => ({ gain: x[0], cost: 5 + x[0] + x[1] });`,
  });
  const [chosen, missing, wrong] = await Promise.all(
    [['--objective', 'cost', '--algorithm', 'cga'], [], ['--objective', 'time']].map((flags) =>
      pbil('analyze', 'f.ts', ...flags),
    ),
  );
  expect(chosen.stdout).toMatch(/^Objective +cost, to minimize$[^]*^Global optima +1: 00 \(5\)$/m);
  expect([missing.status, wrong.status]).toEqual([2, 2]);
  expect(missing.stderr).toContain("an analysis takes one. Set --objective to 'gain' or 'cost'.");
  expect(wrong.stderr).toContain("no objective 'time'. Set --objective to 'gain' or 'cost'.");
});
