import type { Failure } from '../../src/runlog/events.js';
import { createBitString } from './bit-string.js';
import { linkButton } from './buttons.js';
import { element, setOptionalText } from './dom.js';

type Send = (message: { type: 'revealFailure' } | { type: 'copy'; text: string }) => void;

/** What went wrong in the user's code, where, and on which string. It hides without a failure. */
export function createFailureBox(send: Send): { element: HTMLElement; show(failure?: Failure): void } {
  const message = element('p', { class: 'message scrolling', tabindex: '0' });
  const place = linkButton('', 'failure-location', 'Open this line', () => send({ type: 'revealFailure' }));
  const input = createBitString('Input', { text: 'failure-input', copy: 'copy-input' }, send);
  const box = element(
    'div',
    { class: 'alert error', role: 'alert', 'data-test': 'failure', hidden: '' },
    message,
    place,
    input.element,
  );
  return {
    element: box,
    show(failure) {
      const location = failure?.location;
      box.hidden = !failure;
      setOptionalText(message, failure?.message);
      setOptionalText(place, location && `${location.file}:${location.line}:${location.column}`);
      input.show(failure?.input);
    },
  };
}

/** Stands in for the whole page. */
export function createUnreadable(what: string, reason: string): HTMLElement {
  const alert = element(
    'div',
    { class: 'alert error', role: 'alert', 'data-test': 'unreadable' },
    element('h1', {}, `This ${what} cannot be shown`),
    element('p', {}, reason),
  );
  return element('main', {}, alert);
}
