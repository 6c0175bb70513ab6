import './table.css';
import { element } from './dom.js';

export function tableOf(columns: string[], body: HTMLElement): HTMLElement {
  return element('table', {}, element('thead', {}, headingsOf(columns)), body);
}

export function headingsOf(columns: string[]): HTMLElement {
  return element('tr', {}, ...columns.map((column) => element('th', { scope: 'col' }, column)));
}

export function rowOf(head: Node | string, ...cells: (Node | string)[]): HTMLElement {
  return element(
    'tr',
    {},
    element('th', { scope: 'row' }, head),
    ...cells.map((cell) => element('td', {}, cell)),
  );
}

/** Lets a table scroll under its headings, by the keyboard too. */
export function scroller(label: string, table: HTMLElement): HTMLElement {
  return element('div', { class: 'sheet', tabindex: '0', role: 'group', 'aria-label': label }, table);
}
