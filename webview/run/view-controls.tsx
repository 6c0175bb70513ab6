import './view-controls.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BitOrder } from '../plot/arrangement.js';
import type { Rows } from '../plot/rows.js';
import {
  formatSelection,
  formatValueSelection,
  parseSelection,
  parseValueSelection,
} from '../plot/selection.js';
import { FramedButton } from '../shell/buttons.js';
import { terms } from '../shell/table.js';
import { Picker } from '../shell/toolkit.js';
import type { Inspection } from './inspection.js';

const ORDERS: { value: BitOrder; label: string }[] = [
  { value: 'index', label: 'Bits by index' },
  { value: 'final', label: 'Bits by final value' },
  { value: 'fixing', label: 'Bits by time of fixing' },
  { value: 'groups', label: 'Bits by group' },
];

const VALUE_ORDERS: typeof ORDERS = [
  { value: 'index', label: 'By variable' },
  { value: 'final', label: 'By final level' },
  { value: 'fixing', label: 'By time of fixing' },
  { value: 'groups', label: 'By group' },
];

const HELP = [
  ['Zoom', 'Ctrl or ⌘ with the wheel, or + and −. Over an axis, only that axis. 0 shows everything.'],
  ['Pan', 'Drag, or Shift with an arrow key.'],
  ['Select', 'Click or press Enter. Shift with a drag selects a range.'],
  ['Hold', 'Select a row, and use the bar that appears at the bottom. Tab leads there from the first chart.'],
  ['Steer a bar', 'Drag it. Or press Space on it, Up or Down, and Space again.'],
  ['Read values', 'Point, or use the arrow keys.'],
];

const FRONT_HELP = [
  [
    'Pick an answer',
    'Click on the front, or use the arrow keys there. Page Up and Page Down go ten at a time.',
  ],
  ['Set a limit', 'Drag along an axis of the front, or type in the boxes above it.'],
];

/** The selection, the order of the bits, and the axes. */
export function ViewControls(props: { inspection: Inspection; rows: Rows; hasGroups: boolean }): VNode {
  const { inspection, rows, hasGroups } = props;
  const { selected, order, logTime, time, bits } = inspection.settings;
  const orders = (rows.space ? VALUE_ORDERS : ORDERS).filter(
    ({ value }) => value !== 'groups' || order === 'groups' || hasGroups,
  );
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<ReturnType<typeof parseSelection> | undefined>(undefined);
  const [helping, setHelping] = useState(false);
  const isTyped = typed?.selected === selected;
  useLayoutEffect(() => {
    if (field.current && !isTyped)
      field.current.value = rows.space
        ? formatValueSelection(selected, rows)
        : formatSelection(selected, rows.labels);
  }, [selected]);
  const select = (text: string): void => {
    const parsed = rows.space
      ? parseValueSelection(text, rows)
      : parseSelection(text, rows.count, rows.labels);
    setTyped(parsed);
    inspection.change({ selected: parsed.selected });
  };
  return (
    <div class="controls view-controls" role="group" aria-label="View">
      <input
        ref={field}
        type="search"
        aria-label={`Selected ${rows.noun}s`}
        spellcheck={false}
        data-test="selection"
        placeholder={
          rows.space
            ? `Select by name: ${rows.labels?.[0] ?? ''}`
            : `Select bits: 0-9, 42${rows.labels ? ', a label' : ''}`
        }
        onInput={(event) => select(event.currentTarget.value)}
      />
      <Picker
        label={`Order of the ${rows.noun}s`}
        name="order"
        hint={`The order of the ${rows.noun}s`}
        key={orders.length}
        choices={orders}
        value={order}
        onPick={(value) => inspection.change({ order: value as BitOrder })}
      />
      <FramedButton
        name="log-axis"
        hint="Put evaluations on a logarithmic axis"
        pressed={logTime}
        onClick={() => inspection.change({ logTime: !inspection.settings.logTime })}
      >
        Log axis
      </FramedButton>
      <FramedButton
        name="keys"
        hint="How to zoom, pan and select"
        pressed={helping}
        onClick={() => setHelping(!helping)}
      >
        Help
      </FramedButton>
      {(time ?? bits) && (
        <FramedButton
          name="reset-zoom"
          hint="Show all of the run"
          onClick={() => inspection.change({ time: undefined, bits: undefined, leftOpening: true })}
        >
          Reset zoom
        </FramedButton>
      )}
      {isTyped && typed.unmatched.length > 0 && (
        <span class="muted" role="status" data-test="selection-problem">
          No {rows.noun} matches “{typed.unmatched[0]}”
        </span>
      )}
      {helping && <dl class="help muted">{terms(rows.areOfFront ? [...FRONT_HELP, ...HELP] : HELP)}</dl>}
    </div>
  );
}
