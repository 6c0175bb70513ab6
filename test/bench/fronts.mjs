// The hypervolume that `auto` misses of known fronts, against Optuna's TPE and pymoo's NSGA-II, and its own time.
import { optimize, real } from '../../dist/index.mjs';
import { ratioOf } from './budgets.mjs';
import { flipped, FRONT_CASES } from './front-cases.mjs';
import { missedBy } from './front-optima.mjs';
import { missedByPeer, PEER_BUDGETS, runPeer } from './front-peers.mjs';
import { range, sum } from './optima.mjs';
import { median, overSeeds, withCpuSeconds } from './tools.mjs';

const PEER_SEEDS = 3;
const CONTESTS = [
  { budget: 200, rival: 'TPE', meanAtMost: 0.5 },
  { budget: 1000, rival: 'NSGA-II', meanAtMost: 0.25, atMost: 1.2 },
  { budget: 10_000, rival: 'NSGA-II', meanAtMost: 0.25, atMost: 1.2 },
];
const TIMED_EVALUATIONS = { ours: 100_000, theirs: 10_000 };

/** The least median among the peers that run to this budget. Undefined unless each has a result. */
async function missedByRival(family, budget, { seeds, python }) {
  const medians = [];
  let counted = Infinity;
  for (const peer of Object.keys(PEER_BUDGETS).filter((each) => PEER_BUDGETS[each].includes(budget))) {
    const runs = await overSeeds(Math.min(seeds, PEER_SEEDS), (seed) =>
      missedByPeer(python, peer, family, seed),
    );
    const missed = runs.flatMap((run) => run?.[budget] ?? []);
    counted = Math.min(counted, missed.length);
    medians.push(median(missed));
  }
  return counted > 0 ? { missed: Math.min(...medians), seeds: counted } : undefined;
}

/** Returns our median over the rival's, if that is known. */
async function contest(report, family, { budget, rival, atMost }, settings) {
  const { name, problem, known } = family;
  const missed = await overSeeds(settings.seeds, async (seed) => {
    const { front = [] } = await optimize(problem, { maxEvaluations: budget, seed });
    return missedBy(
      front.map(({ objectives }) => flipped(problem.goal, Object.values(objectives))),
      known,
    );
  });
  const percent = (share) => Number((100 * share).toPrecision(3));
  const label = `${name}, ${budget.toLocaleString('en')} (worst ${percent(Math.max(...missed))}%)`;
  report({ name: label, value: percent(median(missed)), unit: '%' });
  const theirs = await missedByRival(family, budget, settings);
  if (!theirs) return undefined;
  const value = ratioOf(median(missed), theirs.missed);
  report({
    name: `  over ${rival}’s ${percent(theirs.missed)}% (seeds: ${theirs.seeds})`,
    value,
    unit: '×',
    atMost,
  });
  return value;
}

/** A cheap function on which a tenth of all solutions lie on the front, so that it is soon full. Our time includes the calls. */
async function ownTime(report, count, python) {
  const names = range(count).map((k) => `f${k}`);
  const problem = {
    variables: Object.fromEntries(range(count).map((k) => [`x${k}`, real(0, 1)])),
    goal: Object.fromEntries(names.map((name) => [name, 'minimize'])),
    fitness(values) {
      const [off, ...shares] = Object.values(values);
      const last = count - sum(shares, (share) => share * share) + Math.max(0, off - 0.1);
      const costs = { f0: last };
      for (let k = 1; k < count; k++) costs[names[k]] = shares[k - 1];
      return costs;
    },
  };
  const { ours, theirs } = TIMED_EVALUATIONS;
  const { result, seconds } = await withCpuSeconds(() =>
    optimize(problem, { maxEvaluations: ours, seed: 1 }),
  );
  const each = seconds / result.evaluations;
  report({
    name: `time: an evaluation, ${count} objectives, a front of ${result.front.length}`,
    value: 1e6 * each,
    unit: 'µs',
  });
  if (!python) return;
  const peer = await runPeer(python, 100, problem, theirs, 1);
  const peerEach = peer.seconds / peer.rows.length;
  report({
    name: `  over NSGA-II’s ${Math.round(1e6 * peerEach)} µs`,
    value: each / peerEach,
    unit: '×',
    atMost: 0.1,
  });
}

export default async function (report, { seeds = 15, rows = '', python }) {
  const wanted = (name) => new RegExp(rows, 'i').test(name);
  console.log(`  The hypervolume missed: medians over ${seeds} seeds, and at most ${PEER_SEEDS} for a peer.`);
  if (!python) console.log('  Not run: the peers, which need --python PATH. Their stored results are used.');
  const ratios = CONTESTS.map(() => []);
  for (const { name, make } of FRONT_CASES) {
    let family;
    for (const [index, each] of CONTESTS.entries()) {
      if (!wanted(`${name}, ${each.budget}`)) continue;
      family ??= { name, ...make() };
      const ratio = await contest(report, family, each, { seeds: Number(seeds), python });
      if (ratio !== undefined) ratios[index].push(ratio);
    }
  }
  for (const [index, { budget, rival, meanAtMost }] of CONTESTS.entries()) {
    const { length } = ratios[index];
    if (length === 0) continue;
    const name = `${budget.toLocaleString('en')}: ours over ${rival}’s, geometric mean of ${length}`;
    report({ name, value: Math.exp(sum(ratios[index], Math.log) / length), unit: '×', atMost: meanAtMost });
  }
  for (const count of [2, 3, 5]) if (wanted(`time ${count}`)) await ownTime(report, count, python);
}
