import './view-controls.css';
import type { RunScene } from '../charts/scene.js';
import type { BitOrder } from '../plot/arrangement.js';
import { formatSelection, parseSelection } from '../plot/selection.js';
import { framedButton } from '../shell/buttons.js';
import { element, setOptionalText, terms } from '../shell/dom.js';
import { picker } from '../shell/toolkit.js';
import type { Inspection } from './inspection.js';
import type { ScenePart } from './model.js';

const ORDERS: { value: BitOrder; label: string }[] = [
  { value: 'index', label: 'Bits by index' },
  { value: 'final', label: 'Bits by final value' },
  { value: 'fixing', label: 'Bits by time of fixing' },
];

const HELP = [
  ['Zoom', 'Ctrl or ⌘ with the wheel, or + and −. Over an axis, only that axis. 0 shows everything.'],
  ['Pan', 'Drag, or Shift with an arrow key.'],
  ['Select bits', 'Click or press Enter. Shift with a drag selects a range.'],
  ['Read values', 'Point, or use the arrow keys.'],
];

/** The selection, the order of the bits, and the axes. */
export function createViewControls(inspection: Inspection): ScenePart {
  let scene: RunScene | undefined;
  let written: number[] | undefined;
  const problem = element('span', {
    class: 'muted',
    role: 'status',
    'data-test': 'selection-problem',
    hidden: '',
  });
  const field = element('input', {
    type: 'search',
    'aria-label': 'Selected bits',
    spellcheck: 'false',
    'data-test': 'selection',
  });
  field.addEventListener('input', () => {
    if (!scene) return;
    const { selected, unmatched } = parseSelection(field.value, scene.start.bits, scene.start.labels);
    setOptionalText(problem, unmatched.length > 0 ? `No bit matches “${unmatched[0]}”` : undefined);
    inspection.change({ selected: (written = selected) });
  });
  const order = picker(
    { label: 'Order of the bits', name: 'order', hint: 'The order of the bits' },
    (value) => inspection.change({ order: value as BitOrder }),
  );
  const log = framedButton('Log axis', 'log-axis', 'Put evaluations on a logarithmic axis', () =>
    inspection.change({ logTime: !inspection.settings.logTime }),
  );
  const reset = framedButton('Reset zoom', 'reset-zoom', 'Show all of the run', () =>
    inspection.change({ time: undefined, bits: undefined }),
  );
  const help = element('dl', { class: 'help muted', hidden: '' }, ...terms(HELP));
  const keys = framedButton('Mouse and keys', 'keys', 'How to zoom, pan and select', () => {
    help.hidden = !help.hidden;
    keys.ariaPressed = String(!help.hidden);
  });
  return {
    element: element(
      'div',
      { class: 'controls view-controls', role: 'group', 'aria-label': 'View' },
      field,
      order.element,
      log,
      keys,
      reset,
      problem,
      help,
    ),
    show(shown) {
      scene = shown;
      const { settings } = inspection;
      field.placeholder = `Select bits: 0-9, 42${scene.start.labels ? ', a label' : ''}`;
      if (written !== settings.selected) {
        field.value = formatSelection((written = settings.selected));
        problem.hidden = true;
      }
      order.show(ORDERS, settings.order);
      log.ariaPressed = String(settings.logTime);
      reset.hidden = !settings.time && !settings.bits;
    },
  };
}
