// The fitness files that kills.stress.ts interrupts. With PACE set a call waits rather than computes, so that several can
// run at once, and no budget can be spent before the last kill. Without it they give the unbroken result quickly.

const WAIT = `const cell = new Int32Array(new SharedArrayBuffer(4));
const { PACE } = { ...process.env };
const wait = (milliseconds = 1) => PACE && Atomics.wait(cell, 0, 0, milliseconds);
const rugged = (x) => x.reduce((sum, bit, i) => sum + (bit ^ x[(7 * i + 1) % x.length]) * (i % 5), 0);
const scrambled = (values) => [...JSON.stringify(values)].reduce((sum, c, i) => sum + ((c.charCodeAt(0) * i) % 7) - 3, 0);`;

const PRELUDE = `import { choice, flag, integer, list, oneOf, partition, permutation, ProbabilityModel, real, shares, subset } from 'pbil-lab';
import { program } from 'pbil-lab/node';
${WAIT}`;

const sourceOf = (members) =>
  `${PRELUDE}\n${members.includes('goal =') ? '' : "export const goal = 'maximize';"}\n${members}`;

/** The other end of `program`. */
export const SERVER = `import { createInterface } from 'node:readline';
${WAIT}
for await (const line of createInterface({ input: process.stdin })) console.log((wait(4), rugged(JSON.parse(line))));`;

const BITS = `export const bits = 64;
export const violation = (x) => x[0] + x[1] + x[2] - 2;
export const fitness = (x) => (wait(), rugged(x));`;

const VARIABLES = `export const variables = {
  order: permutation(14), team: subset(20, { min: 3, max: 6 }), colours: list(8, choice(['r', 'g', 'b'])),
  size: integer(1, 500, { log: true }), rate: real(0, 1, { step: 0.01 }), cache: flag(),
};
export const violation = ({ team }) => team.reduce((sum, member) => sum + member, -60);
export const fitness = ({ order, team, colours, size, rate, cache }) =>
  (wait(), order.reduce((sum, item, i) => sum + ((item * order.at(i - 1)) % 11), 0) + Math.sin(team.join('')) +
  colours.filter((colour, i) => colour !== colours[i + 1]).length + Math.sin(size * rate) + cache);`;

const GROUPS = `export const variables = {
  teams: partition(12, 3, { size: { min: 2, max: 5 } }), vans: partition(8, 2, { ordered: true }),
  line: permutation([...'aaabbbcc']), picks: permutation(15, 4), rota: list(4, list(5, choice([0, 1, 2]))),
};
export const violation = ({ vans, picks }) => ({ load: vans[0].length - 6, first: picks[0] - 11 });
export const fitness = (values) => (wait(), scrambled(values));
export const draw = ({ line }) => '<svg xmlns="http://www.w3.org/2000/svg"><text>' + line + '</text></svg>';`;

const FORKS = `export const variables = {
  model: oneOf({ svm: { c: real(1, 9) }, forest: { trees: integer(1, 99), bagged: flag() }, none: {} }),
  layers: list({ min: 1, max: 6 }, integer(1, 64)), mix: shares(4),
};
export const fitness = (values) => (wait(), scrambled(values));`;

const frontOf = (noise) => `export const bits = 40, goal = { gain: 'maximize', ones: 'minimize' };
export const fitness = (x) => (wait(), { gain: rugged(x) + ${noise}, ones: x.reduce((sum, bit) => sum + bit) });`;

const FRONT_OF_NUMBERS = `export const variables = { x: list(5, real(0, 1)), kind: choice([1, 2, 3]) };
export const goal = { a: 'minimize', b: 'minimize', c: 'maximize' };
export const fitness = ({ x, kind }) =>
  (wait(4), { a: x[0] * kind, b: 1 - Math.sqrt(x[0]) + x[1] ** 2 + x[2], c: x[3] - x[2] * x[4], violation: x[3] - 0.9 });`;

/** Its strings are more than a long run keeps, so some wait in each checkpoint. */
const LONG_STRINGS = 'export const bits = 2000, fitness = (x) => (wait(), rugged(x));';

const SLOW = `export const variables = { a: real(-3, 3), b: real(-3, 3), depth: integer(1, 40), kind: choice([1, 2, 5]) };
export const start = [{ a: 1, b: 1, depth: 3, kind: 2 }];
export function fitness({ a, b, depth, kind }) {
  wait(200);
  if (depth % 7 === 0) throw new Error('unlucky');
  return Math.sin(a * kind) - (a - b) ** 2 - Math.abs(depth - 17) / 9;
}`;

const NOISY = `export const bits = 40, noisy = true;
export const fitness = (x) => (wait(), rugged(x) + 3 * Math.random());`;

const PROGRAM = `export const bits = 64;
export const fitness = program(process.execPath, [process.cwd() + '/server.mjs']);`;

const OWN = `export const algorithms = {
  comma({ bits, random, params: { size } }) {
    let [parent, mutants] = [Array.from({ length: bits }, () => Number(Math.random() < 0.5)), []];
    const mutate = () => parent.map((bit) => bit ^ (random() < 2 / bits));
    return {
      ask: () => (mutants = Array.from({ length: size }, mutate)),
      tell: (costs) => (parent = mutants[costs.indexOf(Math.min(...costs))]),
      save: () => parent,
      restore: (saved) => (parent = saved),
    };
  },
  model({ bits, random }) {
    const model = new ProbabilityModel({ bits, random, learningRate: 0.005 });
    return {
      ask: () => model.sample(),
      tell: (costs, violations) => model.update(costs, violations),
      probabilities: () => model.probabilities,
      save: () => model.save(),
      restore: (saved) => model.restore(saved),
    };
  },
};`;

const SUITE = `const sized = (bits) => ({ bits, fitness: (x) => (wait(), rugged(x)) });
export const sweep = {
  trials: 1,
  problems: { short: sized(30), long: () => sized(64) },
  configurations: { auto: {}, gomea: { algorithm: 'gomea' }, umda: { algorithm: 'umda' }, own: { algorithm: 'model' } },
};`;

const SWEEP = 'export const sweep = { trials: 1 };';

const caseOf = (command, evaluations) => (name, source, flags) => ({
  command,
  name,
  source: sourceOf(source),
  flags: `--max-evaluations ${evaluations} ${flags ?? ''}`.trim().split(' '),
});
const [run, sweep] = [caseOf('run', 25_000), caseOf('sweep', 300)];

const steered = (name, source, options, changes) => ({
  command: 'steered run',
  name,
  source: sourceOf(source),
  options: { maxEvaluations: 25_000, ...options },
  changes,
});
const HOLDS = [{ hold: { 5: 1 } }, { hold: { 5: 0, 9: 1 } }, { hold: {} }];

export const CASES = [
  run('auto', BITS),
  run('auto on variables', VARIABLES),
  caseOf('run', 8000)('program', PROGRAM),
  run('an own algorithm', BITS + OWN, '--algorithm comma --params size=7'),
  sweep('several problems', OWN + SUITE),
  run('gomea', BITS, '--algorithm gomea'),
  caseOf('run', 120)('start, failed calls and a small budget', SLOW, '--on-failure skip'),
  run('cumulation on variables', VARIABLES, '--cumulation'),
  run('ProbabilityModel on variables', VARIABLES + OWN, '--algorithm model'),
  sweep('variables', VARIABLES + SWEEP),
  run('cumulation', BITS, '--cumulation'),
  caseOf('run', 12_000)('program in batches', PROGRAM, '--batch-size 8 --concurrency 2'),
  run('annealing on variables', VARIABLES, '--algorithm annealing'),
  run('noise', NOISY),
  caseOf('sweep', 100)('program', PROGRAM + SWEEP, '--algorithm umda'),
  run('umda', BITS, '--algorithm umda'),
  caseOf('run', 50_000)('workers and a timeout', BITS, '--workers 2 --batch-size 16 --evaluation-timeout 60'),
  run('one-plus-one on variables', VARIABLES, '--algorithm one-plus-one'),
  run('annealing', BITS, '--algorithm annealing'),
  sweep('cumulation', BITS + SWEEP, '--cumulation'),
  run('groups, picks, a table and a drawing', GROUPS),
  run('branches, a varying list and shares', FORKS),
  run('pbil on groups, under hold', GROUPS, '--algorithm pbil --hold rota[0][0]=1'),
  caseOf('run', 49_000)('long strings', LONG_STRINGS, '--algorithm pbil'),
  caseOf('run', 50_000)('long strings in a long run', LONG_STRINGS, '--algorithm pbil'),
  run('a front', frontOf(0)),
  run('a noisy front', frontOf('3 * Math.random()')),
  caseOf('run', 7000)('a front of numbers', FRONT_OF_NUMBERS),
  sweep('a front', frontOf(0) + SWEEP),
  steered('the rule', BITS, { algorithm: 'pbil' }, [
    ...HOLDS,
    ...[true, false].map((cumulation) => ({ cumulation })),
    ...[6, 20].map((populationSize) => ({ populationSize })),
    { learningRate: 0.02 },
    { probabilities: { 20: 0.9 } },
  ]),
  steered('holds of variables', VARIABLES, {}, [
    { hold: { size: 7 } },
    { hold: { cache: true } },
    { hold: {} },
  ]),
  steered('holds of a front', frontOf(0), {}, HOLDS),
];
