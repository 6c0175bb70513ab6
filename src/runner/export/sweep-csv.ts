import type { Trial } from '../../analysis/sweep/records.js';
import { summarizeCells } from '../../analysis/sweep/tables.js';
import { OPTION_NAMES, type ResolvedOptions } from '../../engine/options.js';
import { type Cell, toCsv } from './csv.js';
import type { SweepResults } from '../sweep/messages.js';
import { numberOf } from '../sweep/store.js';
import { recipeOf } from '../sweep/trial-recipe.js';

const COUNTS = ['trials', 'successes', 'censored', 'failures', 'infeasible'] as const;
const STATISTICS = ['successRate', 'meanEvaluations', 'medianEvaluations', 'ert', 'meanBest'] as const;
const SETTINGS = OPTION_NAMES.filter((name) => name !== 'seed');

/** One row for each cell, at full precision. */
export function tableCsv({ plan, trials }: SweepResults): string {
  const rows = summarizeCells(plan, trials).map((summary, index): Cell[] => {
    const { name, configuration, bits, target, options } = plan.cells[index];
    const rated = target !== undefined && summary.trials > 0;
    const values = { ...summary, successRate: rated ? summary.successes / summary.trials : null };
    return [
      ...[name, configuration, bits, target, plan.trials - summary.trials],
      ...COUNTS.map((count) => summary[count]),
      ...STATISTICS.flatMap((key) => [
        values[key],
        summary.intervals[key]?.low,
        summary.intervals[key]?.high,
      ]),
      ...settingsOf(options),
    ];
  });
  const statistics = STATISTICS.flatMap((key) => [key, `${key}Low`, `${key}High`]);
  return toCsv([
    ['cell', 'configuration', 'bits', 'target', 'missing', ...COUNTS, ...statistics, ...SETTINGS],
    ...rows,
  ]);
}

const OUTCOME: Record<string, (trial: Trial) => Cell> = {
  evaluations: (trial) => trial.evaluations,
  seconds: (trial) => trial.seconds,
  best: (trial) => trial.best?.fitness,
  bestEvaluation: (trial) => trial.best?.evaluation,
  violation: (trial) => trial.best?.violation,
  bestBits: (trial) => trial.best?.bits,
  failure: (trial) => trial.failure?.message,
};

/** One row for each planned trial; one that has not finished has the stop reason `missing`. */
export function trialsCsv({ plan, trials }: SweepResults): string {
  const finished = new Map(trials.map((trial) => [numberOf(plan, trial), trial]));
  const rows = plan.cells.flatMap(({ name, configuration, bits, target, options }, cell) => {
    const settings = [configuration, bits, target, ...settingsOf(options)];
    return Array.from({ length: plan.trials }, (_, number): Cell[] => {
      const trial = finished.get(numberOf(plan, { cell, trial: number }));
      const seed = trial?.seed ?? recipeOf(plan, cell, number).options.seed;
      const outcome = Object.values(OUTCOME).map((read) => trial && read(trial));
      return [name, number, seed, trial?.stopReason ?? 'missing', ...outcome, ...settings];
    });
  });
  const settings = ['configuration', 'bits', 'target', ...SETTINGS];
  return toCsv([['cell', 'trial', 'seed', 'stopReason', ...Object.keys(OUTCOME), ...settings], ...rows]);
}

function settingsOf(options: ResolvedOptions): Cell[] {
  return SETTINGS.map((name) => options[name]).map((value) =>
    typeof value === 'object' ? JSON.stringify(value) : value,
  );
}
