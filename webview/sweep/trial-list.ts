import { TRIALS_PER_PAGE, type TrialRow } from '../../src/extension/sweep-protocol.js';
import { formatCount, formatDuration, STOP_PHRASES } from '../../src/runlog/wording.js';
import { tableOf } from '../landscape/table.js';
import { formatFitness, shorten } from '../plot/labels.js';
import { element, quietButton, setItems, setText } from '../shell/dom.js';
import { picker } from '../shell/toolkit.js';
import { link, rowOf, scroller, section } from './layout.js';
import type { Actions, Part } from './model.js';

const COLUMNS = ['Trial', 'Outcome', 'Evaluations', 'Best value', 'Time', 'Seed', 'Drift charts'];

/** One cell's trials, a page at a time. */
export function createTrialList(actions: Actions): Part {
  let page = 0;
  const body = element('tbody');
  const place = element('span', { class: 'muted' });
  const cellPicker = picker(
    { label: 'Cell', name: 'listed-cell', hint: 'The cell whose trials are listed' },
    (value) => actions.focus({ cell: Number(value), page: 0 }),
  );
  const previous = quietButton('Previous', 'previous-trials', 'Earlier trials', () =>
    actions.focus({ page: page - 1 }),
  );
  const next = quietButton('Next', 'next-trials', 'Later trials', () => actions.focus({ page: page + 1 }));

  function trialRow(row: TrialRow & { cell: number; canRun: boolean }): HTMLElement {
    const { cell, trial, failure } = row;
    const open = link('Open as a run', 'open-trial', () => actions.send({ type: 'openTrial', cell, trial }));
    open.ariaLabel = `Open as a run: trial ${trial}`;
    return rowOf(
      String(trial),
      failure ? `Failed: ${shorten(failure, 80)}` : STOP_PHRASES[row.stopReason],
      formatCount(row.evaluations),
      row.best === null && !failure ? 'Infeasible' : formatFitness(row.best),
      formatDuration(row.seconds),
      String(row.seed),
      row.canRun ? open : 'Needs a trusted workspace',
    );
  }

  return {
    element: section(
      'Trials',
      'trials',
      element('div', { class: 'pager' }, cellPicker.element, place, previous, next),
      scroller('Trials of one cell', tableOf(COLUMNS, body)),
    ),
    show({ cells, trials, focus }, _, { canRun }) {
      const { cell } = focus;
      page = focus.page;
      const [first, count] = [page * TRIALS_PER_PAGE, cells[cell].trials];
      cellPicker.show(
        cells.map(({ name }, i) => ({ value: String(i), label: name })),
        String(cell),
      );
      setItems(
        body,
        trials.map((trial) => ({ ...trial, cell, canRun })),
        trialRow,
      );
      const span = `${formatCount(first + 1)}–${formatCount(first + trials.length)} of ${formatCount(count)}`;
      setText(place, trials.length > 0 ? span : 'None has finished');
      previous.disabled = page === 0;
      next.disabled = first + TRIALS_PER_PAGE >= count;
    },
  };
}
