// Drives pycma, as test/bench/pycma.py sets it up, on a problem that is scored here.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Each number or choice of the variables as a function of a position in [0, 1], with its count of values if it has few. */
function axesOf(variable) {
  const pick = (values, valueAt) => [
    { values, at: (share) => valueAt(Math.min(values - 1, Math.floor(share * values))) },
  ];
  const { kind, min, max, choices } = variable;
  if (kind === 'list') return Array.from({ length: variable.length }, () => axesOf(variable.of)[0]);
  if (kind === 'choice') return pick(choices.length, (level) => choices[level]);
  if (kind === 'integer') return pick(max - min + 1, (level) => min + level);
  return [{ values: 0, at: (share) => min + share * (max - min) }];
}

/** The evaluations that pycma takes to the target, or Infinity, and its own time for one. */
export async function runPycma(python, { variables, fitness, target }, kind, seed, budget) {
  const entries = Object.entries(variables).map(([name, variable]) => ({
    name,
    variable,
    axes: axesOf(variable),
  }));
  const counts = entries.flatMap(({ axes }) => axes.map(({ values }) => values));
  const decode = (point) =>
    Object.fromEntries(
      entries.map(({ name, variable, axes }) => {
        const values = axes.map(({ at }) => at(point.shift()));
        return [name, variable.kind === 'list' ? values : values[0]];
      }),
    );
  const peer = spawn(python, ['test/bench/pycma.py', counts.length, seed, kind, JSON.stringify(counts)], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, OPENBLAS_NUM_THREADS: '1' },
  });
  let [evaluations, solvedAt, secondsEach] = [0, Infinity, NaN];
  createInterface(peer.stdout).on('line', (line) => {
    const { points, seconds } = JSON.parse(line);
    secondsEach = seconds / evaluations;
    const costs = points.map((point) => fitness(decode(point)));
    const first = costs.findIndex((cost) => cost <= target);
    if (first >= 0) solvedAt = evaluations + first + 1;
    evaluations += costs.length;
    if (first >= 0 || evaluations >= budget) peer.stdin.end();
    else peer.stdin.write(`${JSON.stringify(costs)}\n`);
  });
  const [status] = await once(peer, 'close');
  if (status !== 0) throw new Error(`pycma ended with status ${status}.`);
  return { evaluations: solvedAt, secondsEach };
}
