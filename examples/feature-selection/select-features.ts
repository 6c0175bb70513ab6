// Which columns of a CSV file predict its last one?
// The run finds the least error for each number of them.
// Bit i says whether column i is used. The data is
// synthetic; see make-data.mjs. For your own, use
// unquoted numbers on similar scales, then a class.
import { readFileSync } from 'node:fs';

const FOLDS = 5;

const csv: string = readFileSync('data.csv', 'utf8');
const [header, ...lines] = csv
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(','));
const rows = lines.map((cells) => ({ values: cells.slice(0, -1).map(Number), label: cells.at(-1) }));

export const labels = header.slice(0, -1);
export const bits = labels.length;
export const goal = { error: 'minimize', features: 'minimize' };
export const options = { maxEvaluations: 5000 };

// A class's mean does not depend on which columns are used, so each fold is trained once.
const folds = Array.from({ length: FOLDS }, (_, fold) => {
  const training = rows.filter((_, i) => i % FOLDS !== fold);
  const classes = [...new Set(training.map((row) => row.label))].map((label) => {
    const members = training.filter((row) => row.label === label);
    const mean = labels.map((_, i) => members.reduce((sum, row) => sum + row.values[i], 0) / members.length);
    return { label, mean };
  });
  return { classes, heldOut: rows.filter((_, i) => i % FOLDS === fold) };
});

const columnsOf = (x: Uint8Array) => [...x.keys()].filter((i) => x[i] === 1);

/** The share of held-out rows whose nearest class mean is of the wrong class. */
function errorOf(columns: number[]): number {
  let wrong = 0;
  for (const { classes, heldOut } of folds)
    for (const { values, label } of heldOut) {
      const distances = classes.map(({ mean }) =>
        columns.reduce((sum, i) => sum + (values[i] - mean[i]) ** 2, 0),
      );
      if (classes[distances.indexOf(Math.min(...distances))].label !== label) wrong++;
    }
  return wrong / rows.length;
}

export function fitness(x: Uint8Array): { error: number; features: number } {
  const columns = columnsOf(x);
  return { error: errorOf(columns), features: columns.length };
}

export function describe(x: Uint8Array): string {
  const percent = (columns: number[]) => `${(100 * errorOf(columns)).toFixed(1)}%`;
  const kept = columnsOf(x);
  return [
    `Keep ${kept.map((i) => labels[i]).join(', ') || 'no column'}`,
    `Cross-validated error: ${percent(kept)}; with all ${bits} columns: ${percent([...x.keys()])}`,
  ].join('\n');
}
