import type { Table } from '../../src/extension/chart-protocol.js';
import { formatCount, formatNumber } from '../../src/runlog/wording.js';
import { element, quietButton, setText } from '../shell/dom.js';

const PAGE_CELLS = 3000;
const MAX_PAGE_ROWS = 200;
const DIGITS = 6;

/** A table of any length, a page at a time. It starts hidden. */
export class DataTable {
  readonly element: HTMLElement;
  private readonly grid = element('table');
  private readonly place = element('span', { class: 'muted' });
  private readonly previous = quietButton('Previous', 'previous-rows', 'Earlier rows', () => this.turn(-1));
  private readonly next = quietButton('Next', 'next-rows', 'Later rows', () => this.turn(1));
  private table: Table = { columns: [], rows: [] };
  private page = 0;

  constructor(title: string, name: string) {
    this.element = element(
      'div',
      { class: 'data', hidden: '', 'data-test': name },
      element(
        'div',
        { class: 'scrolling', tabindex: '0', role: 'group', 'aria-label': `${title}: data` },
        this.grid,
      ),
      element('div', { class: 'pager' }, this.place, this.previous, this.next),
    );
  }

  show(table: Table): void {
    this.table = table;
    this.turn(0);
  }

  private turn(by: number): void {
    const { columns, rows } = this.table;
    const size = Math.min(MAX_PAGE_ROWS, Math.ceil(PAGE_CELLS / columns.length));
    const last = Math.max(0, Math.ceil(rows.length / size) - 1);
    this.page = Math.min(last, this.page + by);
    const first = this.page * size;
    const shown = rows.slice(first, first + size);
    const kinds = columns.map((_, i) => (shown.some((row) => typeof row[i] === 'string') ? 'text' : ''));
    const heads = columns.map((name, i) => element('th', { scope: 'col', class: kinds[i] }, name));
    const lines = shown.map((row) =>
      element('tr', {}, ...row.map((cell, i) => element('td', { class: kinds[i] }, textOf(cell)))),
    );
    this.grid.replaceChildren(
      element('thead', {}, element('tr', {}, ...heads)),
      element('tbody', {}, ...lines),
    );
    setText(
      this.place,
      rows.length === 0
        ? 'No rows'
        : `Rows ${formatCount(first + 1)}–${formatCount(first + shown.length)} of ${formatCount(rows.length)}`,
    );
    this.previous.disabled = this.page === 0;
    this.next.disabled = this.page === last;
    if (by !== 0) this.grid.parentElement?.scrollTo({ top: 0 });
  }
}

function textOf(cell: string | number | null): string {
  return typeof cell === 'number' ? formatNumber(cell, DIGITS) : (cell ?? '–');
}
