// The fitness files that kills.mjs interrupts. With PACE set a call waits rather than computes, so that several can
// run at once, and no budget can be spent before the last kill. Without it they give the unbroken result quickly.

const WAIT = `const cell = new Int32Array(new SharedArrayBuffer(4));
const { PACE } = { ...process.env };
const wait = (milliseconds = 1) => PACE && Atomics.wait(cell, 0, 0, milliseconds);
const rugged = (x) => x.reduce((sum, bit, i) => sum + (bit ^ x[(7 * i + 1) % x.length]) * (i % 5), 0);`;

const PRELUDE = `import { choice, flag, integer, list, permutation, ProbabilityModel, real, subset } from 'pbil-lab';
import { program } from 'pbil-lab/node';
${WAIT}
export const goal = 'maximize';`;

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
  source: `${PRELUDE}\n${source}`,
  flags: `--max-evaluations ${evaluations} ${flags ?? ''}`.trim().split(' '),
});
const [run, sweep] = [caseOf('run', 25_000), caseOf('sweep', 300)];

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
];
