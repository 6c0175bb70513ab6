import type { RunState } from '../../src/runlog/state.js';
import { shorten } from '../plot/labels.js';
import { element, setOptionalText } from '../shell/dom.js';
import { createBitString } from './bit-string.js';
import type { Part, Send } from './model.js';

const SHOWN_CHARACTERS = 4000;

export function createBest(send: Send): Part {
  const bits = createBitString('Best string', { text: 'best-bits', copy: 'copy' }, send);
  const description = element('p', {
    class: 'description scrolling',
    tabindex: '0',
    'data-test': 'best-description',
  });
  const card = element('div', { class: 'card' }, bits.element, description);
  return {
    element: card,
    show({ state }) {
      card.hidden = !state.best;
      bits.show(state.best?.bits);
      setOptionalText(description, shorten(meaningOf(state), SHOWN_CHARACTERS));
    },
  };
}

/** The file's own description, or else the labels of the bits that are set. */
function meaningOf({ best, start }: RunState): string {
  return best?.description ?? start.labels?.filter((_, bit) => best?.bits[bit] === '1').join(', ') ?? '';
}
