import { minIndex } from 'd3-array';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatNumber } from '../../../src/format/wording.js';
import type { Table } from '../../../src/protocol/charts.js';
import { digitsToTellApart } from '../../plot/digits.js';
import { sortRows, type Sorting } from '../../plot/sorting.js';
import { QuietButton } from '../../shell/buttons.js';
import { Pager, Sheet } from '../../shell/table.js';

const PAGE_CELLS = 3000;
const MAX_PAGE_ROWS = 200;

/** A table of any length, a page at a time. */
export function DataTable({
  title,
  name,
  table,
  sortable,
  cursor,
}: {
  title: string;
  name: string;
  table: Table;
  sortable?: boolean;
  /** Marks the row that starts with the number nearest to this, and brings it into view. */
  cursor?: number;
}): VNode {
  const { columns } = table;
  const [sorting, setSorting] = useState<Sorting | undefined>(undefined);
  const rows = useMemo(() => (sorting ? sortRows(table.rows, sorting) : table.rows), [table, sorting]);
  const sheet = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(0);
  const size = Math.min(MAX_PAGE_ROWS, Math.ceil(PAGE_CELLS / columns.length));
  const page = Math.min(wanted, Math.max(0, Math.ceil(rows.length / size) - 1));
  const shown = rows.slice(page * size, (page + 1) * size);
  const kinds = columns.map((_, i) => (shown.some((row) => typeof row[i] === 'string') ? 'text' : ''));
  const digits = useMemo(
    () => columns.map((_, i) => digitsToTellApart(table.rows.map((row) => row[i]))),
    [table],
  );
  const marked = cursor === undefined ? -1 : minIndex(rows, ([head]) => Math.abs(Number(head) - cursor));
  useLayoutEffect(() => {
    if (marked >= 0) setWanted(Math.floor(marked / size));
  }, [marked, size]);
  useLayoutEffect(() => {
    const row = sheet.current?.querySelector('[aria-current]');
    if (!sheet.current || !row) return;
    // `scrollIntoView` would move the page too.
    const { top, height } = sheet.current.getBoundingClientRect();
    sheet.current.scrollBy({ top: row.getBoundingClientRect().top - top - height / 2 });
  }, [marked, page]);
  const turnTo = (next: number): void => {
    setWanted(next);
    sheet.current?.scrollTo({ top: 0 });
  };
  const orderOf = (column: number): 'ascending' | 'descending' | undefined => {
    if (sorting?.column !== column) return undefined;
    return sorting.descending ? 'descending' : 'ascending';
  };
  const sortButton = (heading: string, column: number): VNode => {
    const order = orderOf(column);
    const sort = (): void => {
      setSorting({ column, descending: order === 'ascending' });
      turnTo(0);
    };
    return (
      <QuietButton name={`sort-${column}`} hint="Sort by this column" onClick={sort}>
        {heading}
        {order && (order === 'ascending' ? ' ▲' : ' ▼')}
      </QuietButton>
    );
  };
  return (
    <div class="data" data-test={name}>
      <Sheet label={`${title}: data`} ref={sheet}>
        <table>
          <thead>
            <tr>
              {columns.map((column, i) => (
                <th scope="col" class={kinds[i]} aria-sort={orderOf(i)}>
                  {sortable ? sortButton(column, i) : column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(([head, ...cells], row) => (
              <tr aria-current={page * size + row === marked ? 'time' : undefined}>
                <th class={kinds[0]}>{textOf(head, digits[0])}</th>
                {cells.map((cell, i) => (
                  <td class={kinds[i + 1]}>{textOf(cell, digits[i + 1])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Sheet>
      <Pager noun="rows" whenEmpty="No rows" page={page} size={size} count={rows.length} turnTo={turnTo} />
    </div>
  );
}

function textOf(cell: string | number | null, digits: number): string {
  return typeof cell === 'number' ? formatNumber(cell, digits) : (cell ?? '–');
}
