import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { checkPlan, MAX_CHANGES } from '../../src/algorithms/changes.js';
import { OPTIONS } from '../../src/algorithms/options.js';
import { MAX_EXACT_BITS } from '../../src/analysis/reports.js';
import { choice, encoding, list, optimize, permutation, subset } from '../../src/index.js';
import { MAX_SOURCE_BYTES } from '../../src/node/compile/plugins.js';
import { MAX_MESSAGE } from '../../src/node/load/failure.js';
import { MAX_LINE_LENGTH } from '../../src/node/log/json-lines.js';
import { MAX_STATE_BYTES } from '../../src/node/log/sealed-state.js';
import { MAX_CHARACTERS, MAX_PRINTS } from '../../src/node/process/print-cap.js';
import { MAX_DEFAULT_MEMORY_MB } from '../../src/node/process/supervisor/memory.js';
import { MAX_JSON_LINE, MAX_LINE } from '../../src/node/served/served-process.js';
import { MAX_DRIFT_BITS, MAX_SWEEP_BITS } from '../../src/node/sweep/design.js';
import { MAX_PLAN_BYTES } from '../../src/node/sweep/store.js';
import { MAX_JOBS } from '../../src/node/sweep/sweep.js';
import { loggable } from '../../src/problem/check-variables.js';
import { MAX_RUNS } from '../../src/protocol/compare.js';
import { MAX_COMPARED } from '../../src/protocol/sweep.js';
import { MAX_DESCRIPTION } from '../../src/evaluation/call-describe.js';
import { ENDS_UP_TO_BITS } from '../../src/search/drift-watch.js';
import * as limits from '../../src/space/limits.js';
import { MAX_RULE_NAME, MAX_RULES } from '../../src/space/rules.js';
import { capped, fileWith, optimizeWith } from '../support/oversized.js';
import { workspace } from '../support/workspace.js';

// The build defines it for the runner's modules.
vi.hoisted(() => vi.stubGlobal('PRODUCT_VERSION', ''));

const CAPS = capped(1000, 10);

test('the page of limits gives the numbers of the code', () => {
  const rows = [...readFileSync('docs/limits.md', 'utf8').matchAll(/^\| (.*?) +\| ([\d,]+) /gm)];
  const mostOf = (name) => Number(/[\d,]+$/.exec(OPTIONS[name].expects)![0].replaceAll(',', ''));
  const expected = [
    ['`bits`,', limits.MAX_BITS],
    ['`populationSize`', limits.MAX_POPULATION],
    ['× `populationSize`', limits.MAX_GENERATION_BITS],
    ['`batchSize`', limits.MAX_BATCH_SIZE],
    ['× `batchSize`', limits.MAX_BATCH_BITS],
    ['`gomea`', limits.MAX_GOMEA_BITS],
    ['`evaluationTimeout`', mostOf('evaluationTimeout')],
    ['`workers`', mostOf('workers')],
    ['`concurrency`', mostOf('concurrency')],
    ['Solutions in `start`', limits.MAX_STARTS],
    ['× the solutions in `start`', limits.MAX_START_BITS],
    ['Solutions in `history`', limits.MAX_HISTORY],
    ['× the solutions in `history`', limits.MAX_HISTORY_BITS],
    ['CSV file', limits.MAX_HISTORY_BYTES],
    ['Named variables', limits.MAX_VARIABLES],
    ['one number', limits.MAX_BITS_EACH],
    ['`permutation`', limits.MAX_PERMUTATION],
    ['Groups of a `partition`', limits.MAX_GROUPS],
    ['Items of a `partition`', limits.MAX_VARIABLES],
    ['ordered `partition`', limits.MAX_PERMUTATION],
    ['varying length', limits.MAX_VARYING_LENGTH],
    ['within each other', limits.MAX_NESTING],
    ['Chances:', limits.MAX_VALUE_CELLS],
    ['Choices', limits.MAX_CHOICES],
    ['a label', limits.MAX_NAME],
    ['all labels', limits.MAX_TEXT],
    ['Rules', MAX_RULES],
    ['name of a rule', MAX_RULE_NAME],
    ['Objectives', limits.MAX_OBJECTIVES],
    ['with several objectives', limits.MAX_FRONT_BITS],
    ['its imports', MAX_SOURCE_BYTES],
    ['one `pbil ask`', limits.MAX_ASKED_AT_ONCE],
    ['one log', limits.MAX_ASKED],
    ['× those solutions', limits.MAX_ASKED_BITS],
    ['`algorithms`', limits.MAX_ALGORITHMS],
    ['Characters of `params`', limits.MAX_PARAMS_TEXT],
    ['Levels of `params`', limits.MAX_PARAMS_DEPTH],
    ['one `ask`', limits.MAX_POPULATION],
    ['× those strings', limits.MAX_GENERATION_BITS],
    ['Cells', limits.MAX_CELLS],
    ['Trials', limits.MAX_TRIALS],
    ['weight lists', limits.MAX_SWEEP_LIST_ENTRIES],
    ['`params`, over all cells', limits.MAX_TEXT],
    ['each problem and size', MAX_SWEEP_BITS],
    ['of all problems', limits.MAX_TEXT],
    ['Bits of a trial', ENDS_UP_TO_BITS],
    ['those trials', MAX_DRIFT_BITS],
    ['`--jobs`', MAX_JOBS],
    ['exact', MAX_EXACT_BITS],
    ['comparison', MAX_RUNS],
    ['a chart', MAX_COMPARED],
    ['memory', MAX_DEFAULT_MEMORY_MB],
    ['Prints', MAX_PRINTS],
    ['Printed', MAX_CHARACTERS],
    ['`draw`', limits.MAX_DRAWING],
    ['`describe`', MAX_DESCRIPTION],
    ['message', MAX_MESSAGE],
    ['in a result', limits.MAX_NAMED_CHANCES],
    ['Members of a front', limits.FRONT_SIZE],
    ['`program`', MAX_LINE],
    ['in JSON', MAX_JSON_LINE],
    ['steer', MAX_CHANGES],
    ['saved state', MAX_STATE_BYTES],
    ['a line', MAX_LINE_LENGTH / 2 ** 20],
    ['plan', MAX_PLAN_BYTES / 2 ** 20],
  ] as const;
  expect(rows.map(([, what, most]) => [what, Number(most.replaceAll(',', ''))])).toEqual(
    expected.map(([words, most]) => [expect.stringContaining(words), most]),
  );
});

async function expectRefusal(space, args: string[], message: string, status = 2) {
  const before = readdirSync(space.folder);
  expect(await space.start(args, {}, CAPS).ended).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(space.folder)).toEqual(before);
}

test.each([
  ['bits: 1e12', 'to 1,000,000'],
  ['bits: 9, options: { populationSize: 1e12 }', 'to 100000'],
  ['bits: 1e6, options: { populationSize: 1e5 }', 'limit of 250,000,000'],
  ['bits: 1e6, history: new Array(101)', 'limit of 100,000,000'],
  ['bits: 9, options: { workers: 1e6 }', 'to 256'],
  ['bits: 9, options: { concurrency: 1e9 }', 'to 10000'],
  ['bits: 9, options: { initial: new Array(1e9) }', 'limit of 1,000,000'],
  ["bits: 1, labels: ['a'.repeat(2e8)]", 'limit of 1,000.'],
  ["bits: 1e6, labels: Array(1e6).fill('a'.repeat(1000))", 'limit of 20,000,000'],
  ['variables: keyed(2e5, () => flag())', 'limit of 100,000'],
  ['variables: keyed(5e4, () => real(0, 1, { bits: 48 }))', 'limit of 1,000,000'],
  ['variables: keyed(5, () => choice(Array(1e6).fill(0)))', 'limit of 1,000,000'],
  ["variables: { a: choice(['a'.repeat(2e8), 'b']) }", 'limit of 20,000,000'],
])('the CLI and the library refuse %s', async (members, message) => {
  await expectRefusal(workspace({ 'f.ts': fileWith(members) }), ['run', 'f.ts'], message);
  expect(await optimizeWith(members, CAPS)).toContain(message);
});

test.each([
  ['bits: 9, sweep: { trials: 1e12 }', 'limit of 1,000,000'],
  ['bits: 9, sweep: { trials: 1, grid: { maxStall: Array(2e7).fill(1) } }', 'limit of 1,000.'],
  ["bits: 9, sweep: { trials: 1, configurations: { ['a'.repeat(1e7)]: {} } }", 'limit of 1,000.'],
  [
    'bits: 1e6, options: { initial: Array(1e6).fill(0.3) }, sweep: { trials: 1, grid: { maxStall: list(1000, (i) => i + 1) } }',
    'limit of 5,000,000',
  ],
  [
    "bits: 9, algorithms: { own: own() }, options: { algorithm: 'own', params: { a: 'a'.repeat(9e4) } }, sweep: { trials: 1, grid: { maxStall: list(1000, (i) => i + 1) } }",
    'limit of 20,000,000',
  ],
  ["bits: 1001, options: { algorithm: 'cga' }, sweep: { trials: 1e6 }", 'limit of 1,000,000,000'],
  ['sweep: { trials: 1, problems: keyed(1001, () => ({})) }', 'limit of 1,000.'],
])('a sweep refuses %s', (members, message) =>
  expectRefusal(workspace({ 'f.ts': fileWith(members) }), ['sweep', 'f.ts'], message),
);

const nested = (depth, wrap) => Array(depth).fill(0).reduce(wrap, 1);
const own = (ask?) => () => ({ ask, tell() {} });
const withParams = (params) => ({ algorithms: { own: own() }, options: { algorithm: 'own', params } });
const asking = (bits, count) => ({
  bits,
  algorithms: { own: own(() => Array(count)) },
  options: { algorithm: 'own' },
});
const starting = (variable, a) => ({ bits: undefined, variables: { a: variable }, start: { a } });

// An array of a billion holes takes no room until it is copied.
test.each<[string, () => object]>([
  ['to 10000', () => ({ options: { batchSize: 10_001 } })],
  ['limit of 25,000,000', () => ({ bits: 2501, options: { batchSize: 10_000 } })],
  ['bits × ahead', () => ({ bits: 2501, options: { ahead: 10_000 } })],
  ['limit of 2,000', () => ({ bits: 2001, options: { algorithm: 'gomea' } })],
  ['to 5 objectives', () => ({ goal: { ...Array(6).fill('max') } })],
  ['limit of 20,000', () => ({ bits: 20_001, goal: { a: 'max', b: 'max' } })],
  ['to 1,000,000', () => ({ options: { evaluationTimeout: 1e6 + 1 } })],
  ['limit of 1,000.', () => ({ algorithms: { ...Array(1001).fill(own()) } })],
  ['limit of 100,000', () => withParams({ a: 'a'.repeat(99_993) })],
  ['limit of 100,000', () => withParams({ a: Array(1e9) })],
  ['limit of 100,000', () => withParams({ a: nested(30, (a) => [a, a]) })],
  ['limit of 32', () => withParams(nested(33, (a) => ({ a })))],
  ['limit of 32', () => withParams(nested(1e5, (a) => ({ a })))],
  ['limit of 100,000', () => asking(9, 1e9)],
  ['limit of 250,000,000', () => asking(2501, 1e5)],
  ['limit of 1,000.', () => ({ start: Array(1001).fill('0') })],
  ['limit of 10,000,000', () => ({ bits: 1e6, start: Array(11).fill('0') })],
  ['It has 1000000000 bits', () => ({ start: [Array(1e9)] })],
  ['a list of 5 of its items', () => starting(permutation(5), Array(1e9))],
  ['a list of 2 values', () => starting(list(2, subset(3)), Array(1e9))],
  ['limit of 1,000,000', () => starting(choice(Array(1e9)), 0)],
  ['limit of 1,000,000', () => starting(subset(1e9), [])],
  ['limit of 1,000.', () => starting(permutation(1001), [])],
  ['limit of 4,000,000', () => starting(list(5, permutation(1000)), [])],
])('case %# is refused with "%s"', (message, members) =>
  expect(async () =>
    optimize({ bits: 9, goal: 'max', fitness: () => 1, ...members() } as any),
  ).rejects.toThrow(message),
);

test('a log names a choice that is too large or too deep to keep, and limits the sum of the others', () => {
  const logged = (choices) => loggable([choice(choices)])[0].choices;
  const fitting = ['a'.repeat(limits.MAX_ITEM_TEXT - 4)];
  const large = [nested(60, (a) => [a, a]), Array(1e9), { id: 'big', data: new Float64Array(1e6) }];
  expect(logged([...large, fitting, [`${fitting}a`]])).toEqual(['#0', '#1', 'big', fitting, '#4']);
  expect(() => logged(Array(100_001).fill(['a'.repeat(196)]))).toThrow('limit of 20,000,000');
});

test('copies of items are found without comparing each with all the others', () => {
  let reads = 0;
  const item = (id) => ({ toJSON: () => (reads++, id >> 1) });
  const items = Array.from({ length: 1000 }, (_, id) => item(id));
  const { encode } = encoding({ chosen: subset(items) });
  expect(encode({ chosen: items.map((_, id) => item(id)) })).toEqual(new Uint8Array(1000).fill(1));
  expect(reads).toBe(2000);
});

test('a result lists no chances past their limit', async () => {
  const problem = { goal: 'max', fitness: () => 1, variables: { a: list(2, permutation(708)) } } as const;
  const { best, chances } = await optimize(problem, { algorithm: 'pbil', maxEvaluations: 1 });
  expect([best!.values!.a.length, chances]).toEqual([2, undefined]);
});

test.each([
  [Array(10_001), 'limit of 10,000'],
  [{ cumulation: true }, 'must be a list'],
  [[{ changes: {} }], 'must be a list'],
  [[null], 'must be a list'],
])('planned changes %# are refused', (steering, message) =>
  expect(() => checkPlan(steering)).toThrow(message),
);

test('a million jobs are refused', () =>
  expectRefusal(
    workspace({ 'f.ts': fileWith('bits: 9, sweep: { trials: 1e6 }') }),
    ['sweep', 'f.ts', '--jobs', '1e6'],
    'to 1024',
  ));

test.each([
  ['data.json', ['run', 'f.ts'], 'f.ts:1:8: error: With data.json'],
  ['f.ts', ['run', 'f.ts'], 'limit of 20,000,000 bytes'],
  ['run.jsonl', ['show', 'run.jsonl'], 'too long to be a record'],
  ['sweep.pbil.json', ['merge', '.'], 'is not the plan'],
])('a %s of 2 GB is refused', async (name, args, message) => {
  const space = workspace({ [name]: '', 'f.ts': "import './data.json';\n" });
  // The file is sparse, so it takes no room.
  truncateSync(space.path(name), 2e9);
  await expectRefusal(space, args, message, 1);
});

test.each(['new Uint8Array(3e8)', 'Array(1e5).fill(Array(1e5).fill(0))'])(
  'describe may return %s',
  async (value) => {
    const { start } = workspace({ 'f.ts': fileWith(`bits: 9, describe: () => ${value}`) });
    const { json } = await start(['run', 'f.ts', '--max-evaluations', '4', '--json'], {}, CAPS).ended;
    expect(json.best.description).toMatch(/^\[+0,0,.*…$/);
    expect(json.best.description).toHaveLength(MAX_DESCRIPTION + 1);
  },
);
