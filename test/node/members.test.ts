import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { oneMax } from '../../src/benchmarks/index.js';
import { choice, encoding, flag, integer, optimize, real } from '../../src/index.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';
import { ONE_MAX_FILE } from '../support/problems.js';
import { runSource, workspace } from '../support/workspace.js';

const IMPORT = "import { oneMax } from 'pbil-lab/problems';";
const BUDGET = ['--max-evaluations', '500', '--seed', '1'];

describe('a reversed goal', () => {
  test.each([
    [`${IMPORT} export default oneMax(9); export const goal = 'minimize';`, [], 'maxEvaluations', 0],
    [`${IMPORT} export default oneMax();`, ['--goal', 'min', '--bits', '9'], 'maxEvaluations', 0],
    [`${IMPORT} export default { ...oneMax(9), goal: 'min' };`, [], 'maxEvaluations', 0],
    [`module.exports = { ...require('pbil-lab/problems').oneMax(9), goal: 'min' };`, [], 'maxEvaluations', 0],
    [`${ONE_MAX_FILE} export const target = 20;`, ['--goal', 'min'], 'maxEvaluations', 0],
    [`${IMPORT} export default oneMax(9); export const goal = 'min', target = 0;`, [], 'target', 0],
    [`${IMPORT} export default oneMax(9); export const goal = 'Max';`, [], 'target', 9],
    [`${IMPORT} export default oneMax(9); export const goal = 'min';`, ['--goal', 'max'], 'target', 9],
  ])('drops only an inherited target: %s %j', async (source, flags, stopReason, fitness) => {
    expect((await runSource(source, ...flags, ...BUDGET)).json).toMatchObject({
      stopReason,
      best: { fitness },
    });
  });

  test('drops a target that came through export *', async () => {
    const { pbil } = workspace({
      'base.ts': `${ONE_MAX_FILE} export const target = 20;`,
      'f.ts': "export * from './base'; export const goal = 'minimize';",
    });
    expect((await pbil('run', 'f.ts', '--json', ...BUDGET)).json.stopReason).toBe('maxEvaluations');
  });

  test('drops it in the library', async () => {
    const { stopReason, best } = await optimize(
      { ...oneMax(9), goal: 'minimize' },
      { maxEvaluations: 500, seed: 1 },
    );
    expect([stopReason, best.fitness]).toEqual(['maxEvaluations', 0]);
  });

  test('drops it in a resumed run and a sweep', async () => {
    const { pbil } = workspace({
      'f.ts': `${IMPORT} export default oneMax(20); export const sweep = { trials: 2 };`,
    });
    const { log } = (await pbil('run', 'f.ts', '--goal', 'min', '--json', ...BUDGET)).json;
    expect((await pbil('resume', log, '--max-evaluations', '600', '--json')).json.evaluations).toBe(600);
    const { stdout } = await pbil('sweep', 'f.ts', '--goal', 'min', '--json', ...BUDGET);
    expect(JSON.parse(stdout).cells[0].target ?? null).toBeNull();
  });
});

describe('a member that the run would ignore', () => {
  const as = (member, local = member) => [{ member, local }];
  test.each([
    ['function violation(x: Uint8Array) { return x[0]; } // the violation', as('violation')],
    ["const a = 'options', options = { seed: Math.abs(1) };", as('options')],
    ['const target = 3;', as('target')],
    ['export const constraint = (x) => x[0];', as('violation', 'constraint')],
    ['function constraints(x) { return x[0]; }', as('violation', 'constraints')],
    ['const constraint = (x) => x[0]; export default { constraint };', as('violation', 'constraint')],
    ['export const constraints = [(x) => x[0]];', undefined],
  ])('is refused: %s', async (statement, missing) => {
    const { status, json } = await runSource(ONE_MAX_FILE + statement);
    expect([status, json.failure.location.line, json.failure.missing]).toEqual([2, 6, missing]);
  });

  test.each([
    'const options = [1]; export const describe = () => ({ options });',
    'export const constraint = (x) => x[0], violation = (x) => constraint(x);',
    'export const constraint = (x) => x[0]; export { constraint as violation };',
    'const violation = (x) => x[0]; export default { violation };',
    'export default { constraint: (x) => x[0], violation(x) { return this.constraint(x); } };',
    'export const constraints = { most: 3 };',
    'const note = (_a, _b) => {}; @note class A { accessor n = 1; } { using file = null; }',
  ])('is not seen in: %s', async (statement) => {
    expect(await runSource(ONE_MAX_FILE + statement, '--max-evaluations', '30')).toMatchObject({ status: 0 });
  });

  test.each([
    [{ violations: () => 1 }, "Did you mean 'violation'"],
    [{ constraint: () => 1 }, "Did you mean 'violation'"],
    [{ maxEvals: 5 }, 'options: { maxEvaluations'],
    [{ colour: 5 }, "no member 'colour'. It may have"],
  ])('is refused by the library: %j', async (extra, message) => {
    await expect(optimize({ ...oneMax(9), ...extra })).rejects.toThrow(message);
  });

  test('flag may fill a list', () => {
    expect(Array.from({ length: 2 }, flag)).toEqual([flag(), flag()]);
  });

  test('is not a member that a function reads', async () => {
    const problem = {
      bits: 1,
      goal: 'maximize',
      worth: 7,
      fitness() {
        return this.worth;
      },
    };
    expect((await optimize(problem, { maxEvaluations: 1 })).best.fitness).toBe(7);
  });

  test.each([
    () => integer(16, 256, { stride: 16 }),
    () => real(0, 1, {}, 2),
    () => real(0, 1, 8),
    () => choice([1], [2]),
    () => flag(true),
    () => encoding({}, {}),
  ])('no helper ignores an argument: %s', (call) => expect(call).toThrow(/argument/));
});

const scaleOf = (variable) => new SearchSpace([variable]).fields[0].scale;

test('a real on a log scale has exact ends, rises, and has the same digits on every Node', () => {
  const positive = fc.double({ min: 1e-100, max: 1e100, noNaN: true });
  fc.assert(
    fc.property(positive, fc.double({ min: 1.01, max: 1e20, noNaN: true }), (min, ratio) => {
      const [variable] = placeVariables({ v: real(min, min * ratio, { log: true, bits: 4 }) });
      const values = Array.from({ length: 16 }, (_, code) => scaleOf(variable).valueAt(code));
      expect([values[0], values[15]]).toEqual([min, min * ratio]);
      expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
    }),
  );
  const [rate] = placeVariables({ rate: real(1e-5, 0.3, { log: true, bits: 12 }) });
  expect([1, 1000, 4094].map((code) => scaleOf(rate).valueAt(code))).toEqual([
    0.000010025206201920503, 0.00012396928709050865, 0.2992457152078624,
  ]);
});

test.each([
  ['a/b/link/f.cjs', 'real/runs/1.jsonl', 'a/b/link/runs/1.jsonl'],
  ['real/f.cjs', 'a/b/link/runs/1.jsonl', 'real/runs/1.jsonl'],
])('a run of %s logged as %s resumes as %s', async (file, log, resumed) => {
  const { path, pbil } = workspace({
    'real/f.cjs': "module.exports = require('pbil-lab/problems').leadingOnes(99);",
    'a/b/keep': '',
  });
  symlinkSync(path('real'), path('a/b/link'), 'junction');
  await pbil('run', file, '--log', log, '--max-evaluations', '20');
  expect((await pbil('resume', resumed, '--max-evaluations', '40', '--json')).json).toMatchObject({
    evaluations: 40,
  });
});
