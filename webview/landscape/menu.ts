import { element, setItems } from '../shell/dom.js';
import { picker, type Picker } from '../shell/toolkit.js';

/** A picker whose choices can change while its value stays. It is built anew when they do. */
export function createMenu(...setup: Parameters<typeof picker>): Picker {
  const holder = element('div', { class: 'entry' });
  let current: Picker;
  return {
    element: holder,
    show(choices, value) {
      setItems(holder, [choices], () => (current = picker(...setup)).element);
      current.show(choices, value);
    },
  };
}
