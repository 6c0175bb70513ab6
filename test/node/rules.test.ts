import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { answerOf } from '../../src/node/served/answer.js';
import { workspace } from '../support/workspace.js';

const MISS = `export const bits = 30, goal = 'maximize', fitness = () => 0;
export const violation = (x) => ({ space: x[0] - 1, [process.env.RULE_TOKEN ?? 'budget']: 2 + x[1], rest: 1 });
export const sweep = { trials: 2 }, options = { maxEvaluations: 200 };`;

const SIMULATE = `({ a, b }) => ({ fitness: a + b, violation: { width: a - 2, stress: Math.exp(-a) + Math.exp(-b) - 1 } })`;
const beamWith = (fitness: string) => `import { real } from 'pbil-lab';
import { program } from 'pbil-lab/node';
export const variables = { a: real(0, 3), b: real(0, 3) }, goal = 'minimize', fitness = ${fitness};
export const options = { maxEvaluations: 200 };`;

test('a near miss names its broken rules in the terminal, the log, a resumed run and the exports', async () => {
  const { pbil, path } = workspace({ 'f.ts': MISS });
  const { json } = await pbil('run', 'f.ts', '--json', '--seed', '1');
  expect(json.best).toMatchObject({ violation: 3, violations: { budget: 2, rest: 1 } });
  expect(Object.keys(json.best.violations)).toEqual(['space', 'budget', 'rest']);
  expect((await pbil('show', json.log)).stdout).toMatch(
    /Rules +Breaks 2 of 3 rules: budget by 2, rest by 1\n/,
  );
  expect((await pbil('resume', json.log, '--json', '--max-evaluations', '300')).json.best).toEqual(json.best);

  const sweep = await pbil('sweep', 'f.ts', '--json');
  await pbil('export', sweep.json.folder, '--format', 'trials', '--out', 'trials.csv');
  expect(readFileSync(path('trials.csv'), 'utf8')).toMatch(/,violations\n.*""budget"":2,""rest"":1}"\n/);
}, 60_000);

test('a secret in the name of a rule does not reach the log', async () => {
  const { start, path } = workspace({ 'f.ts': MISS });
  await start(['run', 'f.ts', '--log', 'f.pbil.jsonl'], { RULE_TOKEN: 'hunter2hunter2' }).ended;
  const log = readFileSync(path('f.pbil.jsonl'), 'utf8');
  expect([log.includes('hunter2'), log.includes('"[masked $RULE_TOKEN]":2')]).toEqual([false, true]);
});

test('workers and a program make the same run from one call that gives both, and it can be resumed', async () => {
  const { pbil } = workspace({
    'own.ts': beamWith(SIMULATE),
    'served.ts': beamWith("program(process.execPath, ['score.cjs'])"),
    'score.cjs': `require('node:readline').createInterface({ input: process.stdin })
      .on('line', (line) => console.log(JSON.stringify((${SIMULATE})(JSON.parse(line)))));`,
  });
  const run = async (...args: string[]) => (await pbil('run', ...args, '--seed', '1', '--json')).json;
  const { best, log } = await run('own.ts');
  expect(best.fitness).toBeCloseTo(2 * Math.LN2, 4);
  expect((await run('own.ts', '--workers', '2')).best).toEqual(best);
  expect((await run('served.ts', '--concurrency', '2')).best).toEqual(best);
  const resumed = (await pbil('resume', log, '--json', '--max-evaluations', '250')).json;
  expect([resumed.evaluations, Object.keys(resumed.best.violations)]).toEqual([250, ['width', 'stress']]);
}, 60_000);

test.each([
  [
    '{"fitness": -Infinity, "violation": {"NaN \\" Infinity": NaN}}',
    { fitness: -Infinity, violation: { 'NaN " Infinity': NaN } },
  ],
  ['{"fitness": null, "violation": [1, Infinity]}', { fitness: null, violation: [1, Infinity] }],
  ["{'fitness': 1}", undefined],
  ['{"cost": 3, "time": 4}', { cost: 3, time: 4 }],
  ['{', undefined],
])('a program’s line %s is read', (line, answer) => {
  expect(answerOf(line)).toEqual(answer);
});
