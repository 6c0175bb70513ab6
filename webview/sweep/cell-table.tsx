import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_COMPARED, type CellRow } from '../../src/protocol/sweep.js';
import { MAX_CELLS } from '../../src/space/limits.js';
import { LinkButton } from '../shell/buttons.js';
import { Sheet } from '../shell/table.js';
import { columnsOf, type Column } from './columns.js';
import { Contender } from './contender.js';
import { orderOf } from './measures.js';
import type { SweepProps } from './model.js';

const NAME = { title: 'Cell', hint: 'The sweep’s own order', of: ({ index }: CellRow) => index };
/** The largest size comes first, since the verdict is about it. Rows would jump in this order while trials come in. */
const BEST_FIRST = { title: '', of: ({ bits, place }: CellRow) => place - bits * MAX_CELLS };

type Props = SweepProps & { listTrials(cell: number): void };

export function CellTable(props: Props): VNode {
  const [sort, setSort] = useState({ title: '', descending: false });
  const columns = columnsOf(props.report);
  const by =
    [NAME, ...columns].find(({ title }) => title === sort.title) ?? (props.status.live ? NAME : BEST_FIRST);
  const order = orderOf(props.report.cells.map(by.of), sort.descending ? -1 : 1);
  const direction = sort.descending ? 'descending' : 'ascending';
  const headings = [NAME, ...columns].map(({ title, hint }) => (
    <th key={title} scope="col" aria-sort={title === by.title ? direction : undefined}>
      <button
        title={hint}
        onClick={() => setSort({ title, descending: title === by.title && !sort.descending })}
      >
        {title}
      </button>
    </th>
  ));
  return (
    <section class="stack" data-test="cells">
      <h2>Results</h2>
      <p class="muted">
        Under each value is its 95% interval. Tick up to {MAX_COMPARED} cells to compare them; click a name
        for its trials.
      </p>
      {props.report.scales && <p data-test="scale">{props.report.scales} Higher is better.</p>}
      <Sheet label="Results of each cell">
        <table>
          <thead>
            <tr>{headings}</tr>
          </thead>
          <tbody>
            {order.map((index) => (
              <Cell key={index} index={index} columns={columns} {...props} />
            ))}
          </tbody>
        </table>
      </Sheet>
    </section>
  );
}

function Cell(props: Props & { index: number; columns: Column[] }): VNode {
  const { index, columns, report, listTrials } = props;
  const cell = report.cells[index];
  return (
    <tr class={cell.best ? 'best' : undefined}>
      <Contender {...props} standing={cell}>
        <LinkButton name="cell" hint="List its trials" onClick={() => listTrials(index)}>
          {cell.name}
        </LinkButton>
      </Contender>
      {columns.map((column) => {
        const [value, detail] = column.texts(cell);
        return (
          <td>
            <div class={column.warns && column.of(cell, index) ? 'flagged' : undefined}>{value}</div>
            <div class="muted">{detail}</div>
          </td>
        );
      })}
    </tr>
  );
}
