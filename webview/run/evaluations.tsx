import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { describeKept, evaluationRows } from '../../src/format/evaluations.js';
import { countRecorded } from '../../src/records/evaluations.js';
import type { RunState } from '../../src/records/state.js';
import { DataTable } from '../charts/figure/data-table.js';
import { Figure } from '../charts/figure/figure.js';
import { scatter } from '../charts/toolkit/scatter.js';
import { inputsOf } from '../plot/inputs.js';
import { FramedButton } from '../shell/buttons.js';
import { Pager } from '../shell/table.js';
import { Picker } from '../shell/toolkit.js';
import { dotsOf } from './chart-list.js';
import type { RunProps } from './model.js';

const TABLE_INPUTS = 64;
const PLOTS = 6;

/** The evaluations that the log recorded: a table, and fitness against each variable. */
export function Evaluations({ run: { state }, send, solution }: RunProps & { solution?: string }): VNode {
  const count = countRecorded(state) + (state.history?.violations.length ?? 0);
  const table = useMemo(() => {
    const { columns, rows } = evaluationRows(state, TABLE_INPUTS);
    return { columns, rows: [...rows] };
  }, [state, count]);
  const isCut = (state.start.variables?.length ?? state.start.bits) > TABLE_INPUTS;
  return (
    <div class="stack">
      <div class="controls">
        <span data-test="kept">
          {describeKept(state)}
          {count > 0 && isCut && ` The table has the first ${TABLE_INPUTS} inputs, and the CSV all.`}
        </span>
        {count > 0 && (
          <FramedButton
            name="evaluations-csv"
            hint="Save a row for each recorded evaluation"
            onClick={() => send({ type: 'exportEvaluations' })}
          >
            CSV
          </FramedButton>
        )}
      </div>
      {count > 0 && (
        <>
          <div class="evaluations">
            <DataTable sortable title="Evaluations" name="evaluations-data" table={table} />
          </div>
          <Plots state={state} count={count} solution={solution} />
        </>
      )}
    </div>
  );
}

function Plots({ state, count, solution }: { state: RunState; count: number; solution?: string }): VNode {
  const [page, setPage] = useState(0);
  const { inputs, genesOf } = useMemo(() => inputsOf(state.start), [state.start]);
  const shown = useMemo(() => inputs.slice(page * PLOTS, (page + 1) * PLOTS), [inputs, page]);
  const names = state.start.objectives?.map(({ name }) => name);
  const [objective, setObjective] = useState(0);
  const kinds = useMemo(
    () => shown.map((input, i) => scatter(input, i, names?.[objective])),
    [shown, objective],
  );
  const dots = useMemo(
    () => dotsOf(state, shown, genesOf, { solution, objective }),
    [state, count, shown, solution, objective],
  );
  return (
    <>
      {names && (
        <div class="controls">
          <Picker
            label="Plotted objective"
            name="plotted-objective"
            hint="The objective that the plots show"
            choices={names.map((name) => ({ value: name, label: `Plot ${name}` }))}
            value={names[objective]}
            onPick={(name) => setObjective(names.indexOf(name))}
          />
        </div>
      )}
      {inputs.length > PLOTS && (
        <Pager noun="plots" whenEmpty="" page={page} size={PLOTS} count={inputs.length} turnTo={setPage} />
      )}
      <div class="figures">
        {kinds.map((kind, i) => (
          <Figure key={page * PLOTS + i} kind={kind} scene={dots} />
        ))}
      </div>
    </>
  );
}
