import { element } from '../shell/dom.js';

export function section(title: string, name: string, ...children: HTMLElement[]): HTMLElement {
  return element('section', { class: 'stack', 'data-test': name }, element('h2', {}, title), ...children);
}
