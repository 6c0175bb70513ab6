// The quality and the cost of `auto` on orderings, subsets, choices and constraints, with no option but the budget.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { optimize } from '../../dist/index.mjs';
import { HELD_OUT } from './held-out.mjs';
import { JOBS } from './job-cases.mjs';
import { leastOf, median, node, overSeeds, writeScratch } from './tools.mjs';
import { CASES, load, WRITTEN } from './variable-cases.mjs';

const PEER_SEEDS = 3;

/** The least cost that pymoo's GA finds for a problem with one ordering. */
async function leastByPymoo(python, { variables, fitness }, evaluations, seed) {
  const [[name, { items }]] = Object.entries(variables);
  const peer = spawn(python, ['test/bench/pymoo-ga.py', items.length, evaluations, seed], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const costs = [];
  createInterface(peer.stdout).on('line', (line) => {
    const batch = JSON.parse(line).map((order) => fitness({ [name]: order }));
    costs.push(...batch);
    peer.stdin.write(`${JSON.stringify(batch)}\n`);
  });
  const [status] = await once(peer, 'close');
  if (status !== 0) throw new Error(`pymoo ended with status ${status}.`);
  return Math.min(...costs.slice(0, evaluations));
}

async function quality(report, { name, make, budgets }, { seeds, python }) {
  const { problem, optimum, bestKnown } = await make();
  const reference = optimum ?? bestKnown;
  const sign = problem.goal === 'minimize' ? 1 : -1;
  const gapOf = (value) => (100 * sign * (value - reference)) / reference + 0;
  for (const { evaluations, atMost, atLeast } of budgets) {
    const label = `${name}, ${evaluations.toLocaleString('en')}`;
    const values = await overSeeds(seeds, async (seed) => {
      const { best } = await optimize(problem, { maxEvaluations: evaluations, seed });
      return best?.fitness ?? sign * Infinity;
    });
    if (values.some((value) => sign * (value - reference) < -1e-6))
      throw new Error(
        `${name}: a run beat the reference value of ${reference}, which is therefore no optimum.`,
      );
    if (reference === 0) {
      const solved = values.filter((value) => value === 0).length;
      report({ name: `${label}: solved`, value: (100 * solved) / seeds, unit: '%', atLeast });
      continue;
    }
    const gap = median(values.map(gapOf));
    report({ name: `${label}: gap${bestKnown ? ' to best known' : ''}`, value: gap, unit: '%', atMost });
    if (python && name.endsWith('permutation')) {
      const peers = await overSeeds(Math.min(seeds, PEER_SEEDS), (seed) =>
        leastByPymoo(python, problem, evaluations, seed),
      );
      const peerGap = median(peers.map(gapOf));
      report({ name: '  pymoo’s GA', value: peerGap, unit: '%' });
      report({
        name: '  ours, against half of that',
        value: gap,
        unit: '%',
        atMost: Number((peerGap / 2).toPrecision(3)),
      });
    }
  }
}

async function firstFeasible(report, seeds) {
  const { bits, goal, violation, fitness } = await load('at-most-300.ts');
  const counts = await overSeeds(seeds, async (seed) => {
    let [calls, first] = [0, Infinity];
    function counted(x) {
      const amount = violation(x);
      calls++;
      if (amount <= 0) first = Math.min(first, calls);
      return amount;
    }
    // Any feasible string reaches this target, and ends the run.
    await optimize(
      { bits, goal, target: -bits, violation: counted, fitness },
      { maxEvaluations: 20_000, seed },
    );
    return first;
  });
  report({
    name: 'at-most-300.ts: evaluations to the first feasible string',
    value: median(counts),
    atMost: 199,
  });
}

const KINDS = {
  permutation: 'permutation(50)',
  subset: 'subset(200, 10)',
  choice: 'list(50, choice([0, 1, 2, 3, 4]))',
  integer: 'list(20, integer(0, 1000))',
  real: 'list(20, real(0, 1000))',
};

/** Each side runs in a process of its own. The calls alone decode strings that short runs ended on. */
function cost(report, name, variable, algorithm) {
  const script = writeScratch(
    'cost.mjs',
    `import { choice, encoding, integer, list, optimize, permutation, real, subset } from '${pathToFileURL(resolve('dist/index.mjs'))}';
    const variables = { values: ${variable} };
    function fitness({ values }) {
      let total = 0;
      for (let i = 1; i < values.length; i++) total += Math.abs(((values[i] * 7 + values[i - 1] * 13 + i) % 101) - 50);
      return total;
    }
    const run = (maxEvaluations, seed) => optimize({ variables, goal: 'minimize', fitness }, { algorithm: '${algorithm}', maxEvaluations, seed });
    const strings = [];
    for (let seed = 0; seed < 16; seed++) strings.push(Uint8Array.from((await run(20, seed)).best.bits));
    const { decode } = encoding(variables);
    const calls = (count) => { for (let call = 0; call < count; call++) globalThis.value = fitness(decode(strings[call & 15])); };
    const started = performance.now();
    const evaluations = process.argv[2] === 'run' ? (await run(300_000, 1)).evaluations : (calls(300_000), 300_000);
    console.log((performance.now() - started) / evaluations);`,
  );
  const { run, alone } = leastOf({ run: () => node(script, 'run'), alone: () => node(script, 'alone') }, 2);
  report({ name, value: run / alone, unit: '×', atMost: 3 });
}

export default async function (report, { seeds = 20, rows = '', python }) {
  const wanted = (name) => new RegExp(rows, 'i').test(name);
  const settings = { seeds: Number(seeds), python };
  console.log(`  Medians over ${seeds} seeds. A run with nothing feasible has a gap of ∞.`);
  if (!python) console.log('  Not run: pymoo, which needs --python PATH.');
  if (existsSync(CASES)) {
    for (const row of WRITTEN) if (wanted(`written ${row.name}`)) await quality(report, row, settings);
    for (const row of JOBS) if (wanted(`jobs ${row.name}`)) await quality(report, row, settings);
    if (wanted('written at-most-300.ts')) await firstFeasible(report, settings.seeds);
  } else console.log('  Not run: the problems as users wrote them, whose folder PBIL_CASES names.');
  for (const row of HELD_OUT) if (wanted(`generated ${row.name}`)) await quality(report, row, settings);
  for (const [kind, variable] of Object.entries(KINDS)) {
    for (const algorithm of ['auto', 'pbil'])
      if (wanted(`time ${kind} ${algorithm}`))
        cost(report, `${algorithm}, ${variable}: a run over its calls and decoding`, variable, algorithm);
  }
}
