// npm run bench -- [suite …] [--hnco PATH] [--cgomea PATH]. Each time is given as a ratio of times taken in this one run.
// The suites `structured`, `variables`, `budgets`, `numbers` and `fronts` also take --seeds N, --rows PATTERN and --python PATH.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

const SUITES = [
  'peer',
  'search',
  'sizes',
  'memory',
  'analysis',
  'problems',
  'sweep',
  'scaling',
  'parallel',
  'auto',
  'structured',
  'variables',
  'budgets',
  'noise',
  'numbers',
  'forks',
  'fronts',
  'editor',
  'inspector',
  'steering',
];
const ON_REQUEST = ['table', 'parts'];

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  options: { hnco: text, cgomea: text, python: text, seeds: text, rows: text },
  allowPositionals: true,
});
const unknown = positionals.find((name) => ![...SUITES, ...ON_REQUEST].includes(name));
if (unknown)
  throw new Error(`There is no suite '${unknown}'. Choose from ${[...SUITES, ...ON_REQUEST].join(', ')}.`);

let missed = 0;
function report({ name, value, unit = '', atMost, atLeast, digits = 1 }) {
  const met = !(value > atMost) && !(value < atLeast) && !Number.isNaN(value);
  const target =
    atMost !== undefined ? `≤ ${atMost}` : atLeast !== undefined ? `≥ ${Number(atLeast.toPrecision(7))}` : '';
  const figure = value.toLocaleString(
    'en',
    Math.abs(value) < 100 && digits === 1
      ? { maximumSignificantDigits: 3 }
      : { maximumFractionDigits: digits },
  );
  if (!met) missed++;
  console.log(
    `  ${name.padEnd(72)} ${figure.padStart(10)} ${unit.padEnd(6)} ${target}${met ? '' : '  MISSED'}`,
  );
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : SUITES) {
  console.log(`\n${name}`);
  if (['editor', 'inspector', 'steering'].includes(name) && !process.env.PBIL_CODE_SERVER)
    console.log('  Not run: set PBIL_CODE_SERVER to a code-server prefix.');
  else await (await import(`./${name}.mjs`)).default(report, { hnco: process.env.PBIL_HNCO, ...values });
}
if (missed > 0) console.log(`\n${missed} targets missed.`);
process.exitCode = missed > 0 ? 1 : 0;
