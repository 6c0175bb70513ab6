import { noticesOf } from '../../src/runlog/notices.js';
import { element, setItems, setOptionalText } from '../shell/dom.js';
import type { Part } from './model.js';

export function createLogError(): Part {
  const box = element('p', { class: 'alert error', role: 'alert', 'data-test': 'log-error' });
  return {
    element: box,
    show({ context: { logError } }) {
      setOptionalText(
        box,
        logError && `The log could not be written, so choose Save log to keep this run. ${logError}`,
      );
    },
  };
}

export function createNotices(): Part {
  const list = element('div', { class: 'stack' });
  return {
    element: list,
    show({ state }) {
      setItems(list, noticesOf(state), (text) =>
        element('p', { class: 'alert warning', 'data-test': 'notice' }, withCode(text)),
      );
    },
  };
}

/** Sets what is between backticks as code. */
function withCode(text: string): HTMLElement {
  return element(
    'span',
    {},
    ...text.split('`').map((piece, i) => (i % 2 ? element('code', {}, piece) : piece)),
  );
}
