// Readers, sweeps, exports and analyses at two sizes ten times apart, and against the least that each must do.
import { resolve } from 'node:path';
import { node, ONE_MAX, pbil, secondsOf, writeScratch } from './tools.mjs';

/** Ten times, and some room for caches and sorting. */
const LINEAR = 13;

/** The faster of two goes, since one pause of the collector can double a short job. */
function measure(...args) {
  const [first, second] = [0, 1].map(() => node(resolve('test/bench/scaling-jobs.mjs'), ...args.map(String)));
  return first.seconds < second.seconds ? first : second;
}

const below = (limit) => Math.floor(Math.random() * limit);
const rowsOf = (count, row) => Array.from({ length: count }, (_, i) => `${row(i).join(' ')}\n`).join('');
const clause = (length, variables) => [
  ...Array.from({ length }, () => (1 + below(variables)) * (2 * below(2) - 1)),
  0,
];

/** A file of `m` rows on `n` bits for each reader. */
const FILES = {
  readCnf: (m, n) => `p cnf ${n} ${m}\n${rowsOf(m, () => clause(3, n))}`,
  readWcnf: (m, n) => rowsOf(m, () => [below(3) ? 1 + below(1000) : 'h', ...clause(1 + below(6), n)]),
  readKnapsack: (m) => `${m} 100000\n${rowsOf(m, () => [below(100_000) / 100, 1 + below(1000)])}`,
  readGset: (m, n) => `${n} ${m}\n${rowsOf(m, () => [1 + below(n), 1 + below(n), 2 * below(2) - 1])}`,
  readQubo: (m, n) =>
    `${n} ${m}\n${rowsOf(m, (i) => [1 + (i % n), 1 + ((i + 100 * Math.floor(i / n) + below(100)) % n), below(200) - 100])}`,
};

export default function (report) {
  const ratio = (name, value, atMost) => report({ name, value, unit: '×', atMost });
  /** Returns the larger job's figures. */
  const growth = (name, jobs) => {
    const [small, large] = jobs.map((job) => measure(...job));
    ratio(`${name}: time`, large.seconds / small.seconds, LINEAR);
    ratio('  peak memory', large.peak / small.peak, 10);
    return large;
  };
  const over = (floor, { seconds }, job, atMost) =>
    ratio(`  time over ${floor}`, seconds / measure(...job).seconds, atMost);

  for (const [reader, textOf] of Object.entries(FILES)) {
    const paths = [1e5, 1e6].map((rows) => writeScratch(`${rows}.txt`, textOf(rows, rows / 4)));
    const large = growth(
      `${reader}, 10⁶ rows over 10⁵`,
      paths.map((path) => ['read', reader, path]),
    );
    over('splitting the text into numbers', large, ['split', paths[1]], 1.5);
  }

  const folders = ['small', 'large'];
  const [short, long] = [1000, 10_000].map((trials, index) => {
    const file = writeScratch(
      'trials.js',
      `export const bits = 20, goal = 'maximize', target = 20, options = { algorithm: 'rls' };
       export const sweep = { trials: ${trials}, grid: { maxEvaluations: [20, 30, 40, 50, 60, 70, 80, 90, 100, 200] } };
       export ${ONE_MAX}`,
    );
    return secondsOf(() => pbil('sweep', file, '--out', folders[index]));
  });
  ratio('A sweep, 10⁵ trials over 10⁴: clock time', long / short, LINEAR);
  for (const [name, atMost, job, ...rest] of [
    ['Reading that sweep', 2.5, 'readSweep'],
    ['Its table, rank tests and curves', 2.5, 'statistics'],
    ['Its trials as CSV', 1.5, 'exportSweep', 'trials'],
    ['Its IOHprofiler files', 2, 'exportSweep', 'ioh'],
  ]) {
    const large = growth(
      name,
      folders.map((folder) => [job, folder, ...rest]),
    );
    over('JSON.parse of its lines', large, ['parseSweep', folders[1]], atMost);
  }

  const open = writeScratch('open.js', `export const goal = 'maximize';\nexport ${ONE_MAX}`);
  const logs = [10_000, 100_000].map(
    (bits) => pbil('run', open, '--bits', bits, '--algorithm', 'pbil', '--max-evaluations', 3000).log,
  );
  growth(
    'A log as CSV, 10⁵ bits over 10⁴',
    logs.map((log) => ['exportLog', log]),
  );

  for (const [name, kind, sizes, query, atMost] of [
    ['A summary, 10⁵ bits over 10⁴', 'summary', [1e4, 1e5], {}, 2],
    [
      'A probe of 100 bits, 10⁵ bits over 10⁴',
      'probe',
      [1e4, 1e5],
      { probabilities: [0.5], bits: [...Array(100).keys()] },
      2,
    ],
    ['A sampled step, 10³ bits over 10²', 'step', [100, 1000], {}, 2.5],
  ]) {
    const large = growth(
      name,
      sizes.map((bits) => ['ask', kind, bits, JSON.stringify(query)]),
    );
    over('its fitness calls alone', large, ['call', sizes[1], large.calls], atMost);
  }

  growth(
    'Decoding 400 variables over 40',
    [40, 400].map((count) => ['decode', count]),
  );
}
