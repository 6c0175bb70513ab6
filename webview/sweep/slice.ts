import type { CellRow } from '../../src/protocol/sweep.js';
import { dimensionsOf, valueIn, variesIn } from './dimensions.js';
import type { GridScene } from './grid-map.js';
import { driftOf, measuresOf } from './measures.js';

export interface Menu {
  label: string;
  values: string[];
  value: string;
}

/** The slice that `picks` choose by each menu's label, and the menus that have more than one entry. */
export function sliceOf(
  cells: CellRow[],
  picks: Record<string, string>,
): { scene: GridScene; menus: Menu[] } {
  const menus: Menu[] = [];
  const choose = (label: string, values: string[]): string => {
    const value = values.includes(picks[label]) ? picks[label] : values[0];
    if (values.length > 1) menus.push({ label, values, value });
    return value;
  };
  const measures = [...measuresOf(cells), ...driftOf(cells)];
  const titles = measures.map(({ title }) => title);
  const title = choose('Measure', titles);
  const free = dimensionsOf(cells);
  const hasChoice = free.length > 2;
  const [down, across] = ['Rows', 'Columns'].map((label) => {
    const names = free.map(({ name }) => name);
    return free.splice(hasChoice ? names.indexOf(choose(label, names)) : 0, 1)[0];
  });
  const held = free.map(({ name, values }): [string, string] => [name, choose(name, values)]);
  const slice = cells.filter((cell) =>
    held.every(([name, value]) => !variesIn(cell, name) || valueIn(cell, name) === value),
  );
  return { scene: { across, down, held, cells: slice, measure: measures[titles.indexOf(title)] }, menus };
}
