import type { VNode } from 'preact';
import { answerAs, describeSolution } from '../../src/format/answer.js';
import { topRows } from '../../src/format/evaluations.js';
import { formatEvaluation } from '../../src/format/history.js';
import { withInputValues } from '../../src/format/result.js';
import { formatScore, RUNNERS_UP_NOTE } from '../../src/format/score.js';
import { describeInput, formatCount } from '../../src/format/wording.js';
import { isNoisy, topOf, type RunState } from '../../src/records/state.js';
import { exportTable } from '../charts/figure/exports.js';
import { shorten } from '../plot/labels.js';
import { CopyButton } from '../shell/bit-string.js';
import { FramedButton } from '../shell/buttons.js';
import { Row, Table } from '../shell/table.js';
import type { RunProps } from './model.js';

const SHOWN_CHARACTERS = 400;

/** The best distinct solutions, best first. */
export function TopSolutions({ run: { state }, send }: RunProps): VNode {
  const { start } = state;
  const form = start.variables ? 'json' : start.labels ? 'names' : 'bits';
  return (
    <div class="solutions" data-test="top">
      <div class="controls">
        <FramedButton
          name="top-csv"
          hint="Save a row for each of these solutions"
          onClick={() => exportTable('Best solutions', topRows(state))}
        >
          CSV
        </FramedButton>
      </div>
      {isNoisy(state) && <p class="muted">{RUNNERS_UP_NOTE}</p>}
      <Table columns={['Rank', 'Fitness', isNoisy(state) ? 'Calls' : 'Evaluation', 'Solution', 'Copy']}>
        {topOf(state).map((solution, rank) => (
          <Row
            cells={[
              rank + 1,
              formatScore(solution).replaceAll(' ', '\u00a0'),
              solution.samples && !solution.given
                ? formatCount(solution.samples)
                : formatEvaluation(solution),
              shorten(describeSolution(start, solution.bits), SHOWN_CHARACTERS),
              <CopyButton
                name="copy-top"
                hint="Copy this solution"
                label="Copy"
                text={() => answerAs(form, start, solution.bits)}
                send={send}
              />,
            ]}
          />
        ))}
      </Table>
    </div>
  );
}

/** The first of the `count` skipped calls, with their inputs and causes. */
export function FailedCalls({ state, count }: { state: RunState; count: number }): VNode {
  const { failures = [], start } = state;
  return (
    <div class="stack failed-calls" data-test="failed-calls">
      {failures.length < count && (
        <p class="muted">
          {formatCount(failures.length)} of {formatCount(count)} are listed here. Evaluations has each one
          that the log keeps.
        </p>
      )}
      <Table columns={['Evaluation', 'Cause', 'Input']}>
        {failures.map((call) => (
          <Row
            cells={[
              formatCount(call.evaluation),
              shorten(call.message, SHOWN_CHARACTERS) +
                (call.location ? ` (${call.location.file}:${call.location.line})` : ''),
              shorten(describeInput(withInputValues(call, start.variables)) ?? '', SHOWN_CHARACTERS),
            ]}
          />
        ))}
      </Table>
    </div>
  );
}
