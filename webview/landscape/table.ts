import { element } from '../shell/dom.js';

export function tableOf(columns: string[], body: HTMLElement): HTMLElement {
  const heads = columns.map((column) => element('th', { scope: 'col' }, column));
  return element('table', { class: 'listing' }, element('thead', {}, element('tr', {}, ...heads)), body);
}
