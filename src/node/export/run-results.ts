// What a run found: its answer, its ten best or its front, and each evaluation that its log recorded.
import { appendFileSync, writeFileSync } from 'node:fs';
import { answerAs, type AnswerForm } from '../../format/answer.js';
import { describeRules } from '../../format/rules.js';
import { evaluationRows, frontRows, topRows } from '../../format/evaluations.js';
import { resultOf } from '../../format/result.js';
import { frontAt } from '../../records/fronts.js';
import { toJson } from '../../records/json.js';
import type { RunState } from '../../records/state.js';
import { UsageError } from '../../space/usage-error.js';
import { withoutSecrets } from '../system/secrets.js';
import { type Cell, toCsv } from './csv.js';
import { exportFile, type ExportOptions } from './destination.js';

const CELLS_AT_ONCE = 100_000;

/** Writes a CSV row for each recorded evaluation, with its values by name. */
export async function exportEvaluations(
  state: RunState,
  outPath: string,
  options?: ExportOptions,
): Promise<void> {
  if (state.evaluations.length === 0 && !state.history)
    throw new UsageError(
      'This log records no single evaluations. Logs of version 0.1.0 have none; run the file again.',
    );
  const { columns, rows } = evaluationRows(withoutSecrets(state));
  const write = async (draft: string): Promise<void> => {
    let waiting: Cell[][] = [columns];
    writeFileSync(draft, '');
    for (const row of rows) {
      if (waiting.push(row) * columns.length < CELLS_AT_ONCE) continue;
      appendFileSync(draft, toCsv(waiting));
      waiting = [];
    }
    appendFileSync(draft, toCsv(waiting));
  };
  await exportFile(outPath, write, options);
}

export async function exportTop(state: RunState, outPath: string, options?: ExportOptions): Promise<void> {
  if (state.start.objectives)
    throw new UsageError(
      'This run has several objectives, so its solutions have no single order and no ten best. Export its front.',
    );
  const { columns, rows } = topRows(withoutSecrets(state));
  if (rows.length === 0)
    throw new UsageError('The run has found no feasible solution, so it has no best ones.');
  await exportFile(outPath, async (draft) => writeFileSync(draft, toCsv([columns, ...rows])), options);
}

/** Writes the front as CSV, or as JSON if `outPath` ends in .json. */
export async function exportFront(state: RunState, outPath: string, options?: ExportOptions): Promise<void> {
  if (!state.start.objectives)
    throw new UsageError(
      'This run has one objective, and a front is the trade-off between several. Export its ten best, as top.',
    );
  if (!frontAt(state)?.found.length)
    throw new UsageError('The log holds no feasible solution, so it has no front.');
  const text = (/\.json$/i.test(outPath) ? frontAsJson : frontAsCsv)(withoutSecrets(state));
  await exportFile(outPath, async (draft) => writeFileSync(draft, text), options);
}

function frontAsCsv(state: RunState): string {
  const { columns, rows } = frontRows(state);
  return toCsv([columns, ...rows]);
}

function frontAsJson(state: RunState): string {
  const { front, frontThinned, best } = resultOf(state);
  const goal = Object.fromEntries(state.start.objectives?.map(({ name, goal }) => [name, goal]) ?? []);
  return `${toJson({ goal, front, frontThinned, best })}\n`;
}

export async function exportAnswer(
  state: RunState,
  form: AnswerForm,
  outPath: string,
  options?: ExportOptions,
): Promise<void> {
  const { best, start } = state;
  if (!best || best.fitness === null) {
    const rules = best && describeRules(best);
    const miss = rules ? ` Its nearest miss ${rules[0].toLowerCase()}${rules.slice(1)}.` : '';
    throw new UsageError(`The run has found no feasible solution, so it has no answer.${miss}`);
  }
  await exportFile(
    outPath,
    async (draft) => writeFileSync(draft, `${answerAs(form, withoutSecrets(start), best.bits)}\n`),
    options,
  );
}
