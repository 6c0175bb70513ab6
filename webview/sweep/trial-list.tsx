import type { Ref, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount, formatDuration, STOP_PHRASES } from '../../src/format/wording.js';
import { TRIALS_PER_PAGE } from '../../src/protocol/sweep.js';
import { formatFitness, shorten } from '../plot/labels.js';
import { LinkButton } from '../shell/buttons.js';
import { Pager, Row, Sheet, Table } from '../shell/table.js';
import { Picker } from '../shell/toolkit.js';
import type { SweepProps } from './model.js';

/** One cell's trials, a page at a time. */
export function TrialList(props: SweepProps & { sheet: Ref<HTMLDivElement> }): VNode {
  const { report, status, focus, refocus, send } = props;
  const { cell, page } = report.focus;
  const opener = (trial: number): VNode => (
    <LinkButton
      name="open-trial"
      hint="Repeat it from its seed"
      aria-label={`Open as a run: trial ${trial}`}
      onClick={() => send({ type: 'openTrial', cell: report.cells[cell].index, trial })}
    >
      Open as a run
    </LinkButton>
  );
  // The picker names the cell whose rows are shown, unless its own pick is still unanswered.
  const [picked, setPicked] = useState(-1);
  const pick = (value: string): void => {
    setPicked(Number(value));
    refocus({ cell: Number(value), page: 0 });
  };
  const figure = report.scales ? 'Hypervolume' : 'Best value';
  const rows = report.trials.map((row) => [
    row.trial,
    row.failure ? `Failed: ${shorten(row.failure, 80)}` : STOP_PHRASES[row.stopReason],
    formatCount(row.evaluations),
    row.infeasible ? 'Infeasible' : formatFitness(row.best),
    status.canRun ? opener(row.trial) : 'Needs a trusted workspace',
    formatDuration(row.seconds),
    row.seed,
  ]);
  return (
    <section class="stack" data-test="trials">
      <h2>Trials</h2>
      <div class="controls">
        <Picker
          label="Cell"
          name="listed-cell"
          hint="The cell whose trials are listed"
          choices={report.cells.map(({ name }, i) => ({ value: String(i), label: name }))}
          value={String(picked === focus.cell ? picked : cell)}
          onPick={pick}
        />
        <Pager
          noun="trials"
          whenEmpty="None has finished"
          page={page}
          size={TRIALS_PER_PAGE}
          count={report.cells[cell].trials}
          turnTo={(page) => refocus({ page })}
        />
      </div>
      <Sheet label="Trials of one cell" ref={props.sheet}>
        <Table columns={['Trial', 'Outcome', 'Evaluations', figure, 'Watch it', 'Time', 'Seed']}>
          {rows.map((cells) => (
            <Row cells={cells} />
          ))}
        </Table>
      </Sheet>
    </section>
  );
}
