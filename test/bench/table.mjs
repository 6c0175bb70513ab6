// The whole of the 2017 paper's Table 1, against a separate implementation of its formulas. It runs only when named.
import { resolve } from 'node:path';
import { pbil, secondsOf } from './tools.mjs';

/** In the sweep's order: the mean of 20 trials and its standard error, in 10⁴ evaluations; null where it is over 500. */
// prettier-ignore
const REFERENCE = [
  [155.2, 1.8], [70.7, 1.0], [57.8, 1.1], [56.5, 1.0], null,
  [128.3, 0.2], [34.19, 0.09], [23.98, 0.18], null, null,
  [145.7, 0.4], [41.3, 0.6], [52.0, 1.3], [99.2, 2.0], [110.9, 1.9],
  [164.0, 0.1], [38.76, 0.05], [21.73, 0.03], [6.435, 0.01], [4.16, 0.06],
  [109.4, 0.6], [47.4, 1.0], [64.8, 1.3], [111.2, 2.4], [117.4, 2.0],
  [126.5, 0.1], [31.15, 0.05], [17.77, 0.02], [5.84, 0.12], [4.44, 0.17],
];
const T_95_FOR_50_TRIALS = 2.01;

function compareWithReference(cells, report) {
  cells.forEach(({ name, successes, meanEvaluations, ert, intervals }, index) => {
    if (!REFERENCE[index]) {
      return report({
        name: `${name}: ${successes} solved, expected time`,
        value: Number(ert) / 1e4,
        atLeast: 500,
      });
    }
    const [mean, error] = REFERENCE[index];
    const ownError = (intervals.meanEvaluations.high - meanEvaluations) / T_95_FOR_50_TRIALS / 1e4;
    const value = Math.abs(meanEvaluations / 1e4 - mean) / Math.hypot(error, ownError);
    report({
      name: `${name}: ${(meanEvaluations / 1e4).toPrecision(4)}, ${successes} solved`,
      value,
      unit: 'σ off',
      atMost: 3,
    });
  });
}

export default function (report) {
  let cells;
  const seconds = secondsOf(
    () => ({ cells } = pbil('sweep', resolve('examples/table-1-2017.ts'), '--jobs', 2)),
  );
  compareWithReference(cells, report);
  report({ name: 'The whole table on two cores', value: seconds / 60, unit: 'min', atMost: 15 });
}
