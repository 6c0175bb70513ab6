// What a sweep adds to its trials.
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { leastOf, node, ONE_MAX, pbil, secondsOf, writeScratch } from './tools.mjs';

let folders = 0;
const sweepSeconds = (file) =>
  secondsOf(() => pbil('sweep', file, '--jobs', 2, '--out', `sweep-${folders++}`));

function fileOf(name, bits, options, trials) {
  const exports = `export const bits = ${bits}, goal = 'maximize', options = ${JSON.stringify(options)}, sweep = { trials: ${trials} };`;
  return writeScratch(name, `${exports}\nexport ${ONE_MAX}`);
}

export default function (report) {
  const long = fileOf('long.js', 700, { algorithm: 'pbil', maxEvaluations: 1.5e6 }, 8);
  const rates = leastOf({ sweep: () => sweepSeconds(long) / 8, run: () => pbil('run', long).seconds }, 2);
  const atLeast = availableParallelism() >= 2 ? 1.8 : undefined;
  report({
    name: "A sweep's rate on two cores, start-up included, over a run's",
    value: rates.run / rates.sweep,
    unit: '×',
    atLeast,
  });

  const options = { algorithm: 'pbil', maxEvaluations: 300 };
  const short = fileOf('short.js', 30, options, 10_000);
  const loop = writeScratch(
    'loop.mjs',
    `import { optimize } from '${pathToFileURL(resolve('dist/index.mjs'))}';
     ${ONE_MAX}
     for (let seed = 0; seed < 10_000; seed++) await optimize({ bits: 30, goal: 'maximize', fitness }, { ...${JSON.stringify(options)}, seed });
     console.log(0);`,
  );
  const seconds = leastOf({ sweep: () => sweepSeconds(short), loop: () => secondsOf(() => node(loop)) }, 2);
  report({
    name: '10,000 trials of 300 evaluations, over a bare library loop',
    value: seconds.sweep / seconds.loop,
    unit: '×',
    atMost: 2,
  });
}
