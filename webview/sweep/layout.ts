import { element } from '../shell/dom.js';

export function section(title: string, name: string, ...children: HTMLElement[]): HTMLElement {
  return element('section', { class: 'stack', 'data-test': name }, element('h2', {}, title), ...children);
}

/** Lets a table scroll, by the keyboard too. */
export function scroller(label: string, table: HTMLElement): HTMLElement {
  return element(
    'div',
    { class: 'sheet scrolling', tabindex: '0', role: 'group', 'aria-label': label },
    table,
  );
}

export function link(label: string, name: string, onClick: () => void): HTMLButtonElement {
  const node = element('button', { class: 'link', 'data-test': name }, label);
  node.addEventListener('click', onClick);
  return node;
}

export function rowOf(head: Node | string, ...cells: (Node | string)[]): HTMLElement {
  return element(
    'tr',
    {},
    element('th', { scope: 'row' }, head),
    ...cells.map((cell) => element('td', {}, cell)),
  );
}
