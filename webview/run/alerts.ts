import { noticesOf } from '../../src/runlog/notices.js';
import { element, setItems, setOptionalText } from '../shell/dom.js';
import { createBitString } from './bit-string.js';
import type { Part, Send } from './model.js';

export function createFailure(send: Send): Part {
  const message = element('p', { class: 'message scrolling', tabindex: '0' });
  const place = element('button', {
    class: 'link',
    title: 'Open this line',
    'data-test': 'failure-location',
  });
  place.addEventListener('click', () => send({ type: 'revealFailure' }));
  const input = createBitString('Input', { text: 'failure-input', copy: 'copy-input' }, send);
  const box = element(
    'div',
    { class: 'alert error', role: 'alert', 'data-test': 'failure' },
    message,
    place,
    input.element,
  );
  return {
    element: box,
    show({ state }) {
      const failure = state.end?.failure;
      const location = failure?.location;
      box.hidden = !failure;
      setOptionalText(message, failure?.message);
      setOptionalText(place, location && `${location.file}:${location.line}:${location.column}`);
      input.show(failure?.input);
    },
  };
}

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

export function createUnreadable(reason: string, what = 'run log'): HTMLElement {
  return element(
    'div',
    { class: 'alert error', role: 'alert', 'data-test': 'unreadable' },
    element('h1', {}, `This ${what} cannot be shown`),
    element('p', {}, reason),
  );
}
