import { Figure } from '../charts/figure.js';
import { element } from '../shell/dom.js';
import { captioned } from '../shell/input.js';
import { picker, type Choice, type Picker } from '../shell/toolkit.js';
import { dimensionsOf, valueIn } from './dimensions.js';
import { gridMap } from './grid-map.js';
import { ERT, measuresOf } from './measures.js';
import type { Actions, Part } from './model.js';

/** The heat map, with the choice of its measure and, from three dimensions on, of its slice. */
export function createGridPanel(actions: Actions): Part {
  const figure = new Figure(gridMap);
  const controls = element('div', { class: 'controls' });
  const panel = element('div', { class: 'stack' }, figure.element, controls);
  const pickers = new Map<string, { control: Picker; box: HTMLElement; value?: string }>();

  /** Shows a picker, and returns what it has chosen. */
  function choose(label: string, choices: Choice[], first = choices[0].value): string {
    let entry = pickers.get(label);
    if (!entry) {
      const control = picker({ label, name: `grid-${label.toLowerCase()}`, hint: label }, (value) => {
        if (entry) entry.value = value;
        actions.redraw();
      });
      entry = { control, box: captioned(label, control.element) };
      pickers.set(label, entry);
      controls.append(entry.box);
    }
    const value = choices.find((choice) => choice.value === entry.value)?.value ?? first;
    entry.box.hidden = choices.length < 2;
    entry.control.show(choices, value);
    return value;
  }

  return {
    element: panel,
    show({ cells }, theme) {
      const free = dimensionsOf(cells);
      panel.hidden = free.length < 2;
      if (panel.hidden) return;
      for (const { box } of pickers.values()) box.hidden = true;
      const measures = measuresOf(cells);
      const titles = plain(measures.map(({ title }) => title));
      const title = choose('Measure', titles, measures.includes(ERT) ? ERT.title : undefined);
      const hasChoice = free.length > 2;
      const [down, across] = ['Rows', 'Columns'].map((label) => {
        const names = free.map(({ name }) => name);
        return free.splice(hasChoice ? names.indexOf(choose(label, plain(names))) : 0, 1)[0];
      });
      const held = free.map(({ name, values }): [string, string] => [name, choose(name, plain(values))]);
      const slice = cells.filter((cell) => held.every(([name, value]) => valueIn(cell, name) === value));
      const measure = measures.find((each) => each.title === title) ?? measures[0];
      figure.show({ across, down, held, cells: slice, measure }, theme);
    },
  };
}

function plain(values: string[]): Choice[] {
  return values.map((value) => ({ value, label: value }));
}
