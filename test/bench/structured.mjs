// Problems whose bits interact, as medians over seeds. It takes --seeds N, --rows PATTERN and --cgomea PATH.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { geometricMean } from 'simple-statistics';
import { optimize } from '../../dist/index.mjs';
import { readCnf, readGset, readQubo } from '../../dist/problems.mjs';
import { generator } from './instances.mjs';
import { median, overSeeds, withCpuSeconds } from './tools.mjs';

const DATA = process.env.PBIL_DATA ?? '../shared/data';
/** CGOMEA's median evaluations to the optimum over 9 seeds. It goes by ranks, so they also hold under a root. */
const CGOMEA = {
  trap5: 7988,
  'trap5-400': 41_267,
  trap7: 28_822,
  overlapping: 12_579,
  bimodal: 195_318,
  nk: 84_549,
  spinglass: 31_406,
  ring: 47_620,
};

const read = (name) => readFileSync(`${DATA}/${name}`, 'utf8');

function sumOfTerms(name, transform) {
  const { bits, terms, optimum } = JSON.parse(read(`structured/${name}.json`));
  const fitness = (x) => {
    let sum = 0;
    for (const { on, values } of terms) {
      let index = 0;
      for (let k = 0; k < on.length; k++) index |= x[on[k]] << k;
      sum += values[index];
    }
    return transform(sum);
  };
  const numbers = terms.flatMap(({ on, values }) => [on.length, ...on, ...values]);
  return {
    problem: { bits, goal: 'maximize', target: transform(optimum), fitness },
    text: ['terms', bits, optimum, ...numbers].join(' '),
  };
}

/** Hierarchical if-and-only-if: each block of 1, 2, 4, … bits scores its length when its bits are equal. */
function shuffledHiff(bits) {
  const below = generator(7002);
  const order = [];
  for (let bit = 0; bit < bits; bit++) order.splice(below(bit + 1), 0, bit);
  const fitness = (x) => {
    const blocks = order.map((bit) => x[bit]);
    let sum = bits;
    for (let length = 2; length <= bits; length *= 2) {
      for (let k = 0; k < bits / length; k++) {
        blocks[k] = blocks[2 * k] === blocks[2 * k + 1] ? blocks[2 * k] : -1;
        if (blocks[k] >= 0) sum += length;
      }
    }
    return sum;
  };
  const target = bits * (Math.log2(bits) + 1);
  return {
    problem: { bits, goal: 'maximize', target, fitness },
    text: ['hiff', bits, target, ...order].join(' '),
  };
}

/**
 * One run of CGOMEA (github.com/ArkadiyD/BinaryGOMEA), set to `--scheme=2 --GOM=1 --threshold=0.8 --hillClimber=1
 * --FOS=4 --orderFOS=0 --similarityMeasure=1 -d -s`. The binary is run as `PATH SEED`, and maximizes the problem
 * on its standard input until it reaches TARGET. Bits count from 0, and the input is one of:
 * - `terms BITS TARGET`, then for each term its size k, its k bits, and its 2^k values, indexed with the first bit lowest;
 * - `hiff BITS TARGET`, then the bit at each leaf, from left to right.
 * Its last line of output is `{"evaluations": N, "seconds": CPU time of the search, "best": fitness}`.
 */
function runCgomea(path, { problem, text }, seed) {
  const output = execFileSync(path, [String(seed)], { input: text, encoding: 'utf8' });
  const run = JSON.parse(output.trim().split('\n').at(-1));
  if (run.best !== problem.target)
    throw new Error(`CGOMEA ended at ${run.best} with seed ${seed}, and the optimum is ${problem.target}.`);
  return run;
}

/** The median of auto's times to the optimum over the median of CGOMEA's. The two take turns. */
async function timeOverCgomea(path, instance, seeds) {
  const pairs = await overSeeds(seeds, async (seed) => {
    const { result, seconds } = await withCpuSeconds(() => optimize(instance.problem, { seed }));
    return {
      auto: result.stopReason === 'target' ? seconds : Infinity,
      peer: runCgomea(path, instance, seed).seconds,
    };
  });
  return median(pairs.map(({ auto }) => auto)) / median(pairs.map(({ peer }) => peer));
}

/** A run's best fitness, and its CPU time less that of as many fitness calls alone. */
async function runWithOwnTime(problem, options) {
  const { result, seconds } = await withCpuSeconds(() => optimize(problem, options));
  const x = Uint8Array.from(result.best.bits, Number);
  const alone = await withCpuSeconds(() => {
    let sum = 0;
    for (let call = 0; call < result.evaluations; call++) sum += problem.fitness(x);
    return sum;
  });
  return { fitness: result.best.fitness, ownSeconds: seconds - alone.seconds };
}

export default async function (report, { seeds = 20, rows = '', cgomea }) {
  const isWanted = (name) => new RegExp(rows).test(name);
  const runs = (problem, options) =>
    overSeeds(Number(seeds), (seed) => optimize(problem, { ...options, seed }));
  const evaluationsOf = async (problem, algorithm) =>
    median(
      (await runs(problem, { algorithm })).map(({ stopReason, best }) =>
        stopReason === 'target' ? best.evaluation : Infinity,
      ),
    );

  if (!cgomea) console.log('  Not run: CGOMEA itself, whose binary --cgomea names.');

  const hiff = shuffledHiff(128);
  let peerOnHiff;
  for (const algorithm of ['auto', 'gomea']) {
    const name = `Shuffled HIFF-128, ${algorithm}, evaluations`;
    if (!isWanted(name)) continue;
    if (cgomea && !peerOnHiff) {
      peerOnHiff = median(
        await overSeeds(Number(seeds), (seed) => runCgomea(cgomea, hiff, seed).evaluations),
      );
      report({ name: 'Shuffled HIFF-128, CGOMEA, evaluations', value: peerOnHiff });
    }
    const value = await evaluationsOf(hiff.problem, algorithm);
    report({ name, value });
    if (cgomea) report({ name: `${name} over CGOMEA's`, value: value / peerOnHiff, unit: '×', atMost: 2 });
  }
  if (!existsSync(DATA)) return console.log('  Not run: the problem files, whose folder PBIL_DATA names.');

  async function reportRatios(label, ratioOf, { each, overall }) {
    const ratios = [];
    for (const instance of Object.keys(CGOMEA)) {
      const name = `${instance}, ${label} over CGOMEA's`;
      if (!isWanted(name)) continue;
      ratios.push(await ratioOf(instance));
      report({ name, value: ratios.at(-1), unit: '×', atMost: each });
    }
    if (ratios.length === Object.keys(CGOMEA).length)
      report({ name: 'Their geometric mean', value: geometricMean(ratios), unit: '×', atMost: overall });
  }

  for (const { form, algorithm, transform, each, overall } of [
    { form: 'integers', algorithm: 'auto', transform: (sum) => sum, each: 1, overall: 0.25 },
    { form: 'decimals', algorithm: 'auto', transform: (sum) => 0.137 * sum + 1234.5, each: 1, overall: 0.25 },
    { form: 'square root', algorithm: 'auto', transform: Math.sqrt, overall: 1 },
    // Fitting can undo a square root, and not this.
    { form: 'cube root', algorithm: 'auto', transform: Math.cbrt, overall: 2 },
    { form: 'square root', algorithm: 'gomea', transform: Math.sqrt, overall: 2 },
  ]) {
    const ratioOf = async (instance) =>
      (await evaluationsOf(sumOfTerms(instance, transform).problem, algorithm)) / CGOMEA[instance];
    await reportRatios(`${form}, ${algorithm}: evaluations`, ratioOf, { each, overall });
  }
  if (cgomea) {
    const ratioOf = (instance) =>
      timeOverCgomea(
        cgomea,
        sumOfTerms(instance, (sum) => sum),
        Number(seeds),
      );
    await reportRatios('auto: CPU time to the optimum', ratioOf, { overall: 0.5 });
  }

  if (isWanted('G14')) {
    const problem = readGset(read('maxcut/G14.txt'));
    const results = await overSeeds(Number(seeds), (seed) =>
      runWithOwnTime(problem, { maxEvaluations: 2e5, seed }),
    );
    const value = median(results.map(({ fitness }) => fitness));
    report({ name: 'G14, the cut in 200,000 evaluations', value, atLeast: 3056 });
    const own = median(results.map(({ ownSeconds }) => ownSeconds));
    report({ name: 'G14, CPU time less the fitness calls alone', value: own, unit: 's', atMost: 5 });
  }
  for (const [name, problem] of [
    ['uf250-01', { ...readCnf(read('cnf/uf250-01.cnf')), target: 1065 }],
    ['bqp250-1', { ...readQubo(read('ubqp/bqp250-1.sparse')), target: -45_607 }],
  ]) {
    if (!isWanted(name)) continue;
    const solved = (await runs(problem, { maxEvaluations: 1e5 })).filter(
      (run) => run.stopReason === 'target',
    );
    report({
      name: `${name}, optimal in 100,000 evaluations`,
      value: (100 * solved.length) / seeds,
      unit: '%',
      atLeast: 90,
    });
  }
}
