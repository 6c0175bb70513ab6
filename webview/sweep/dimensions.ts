import { group } from 'd3-array';
import type { CellRow } from '../../src/protocol/sweep.js';
import { formatSetting } from '../../src/space/usage-error.js';
import { shorten } from '../plot/labels.js';

const CONFIGURATION = 'configuration';

/** Something that varies between cells: the configuration, or a key of the grid. */
export interface Dimension {
  name: string;
  values: string[];
}

export function valueIn(cell: CellRow, dimension: string): string {
  return dimension === CONFIGURATION ? (cell.configuration ?? '') : formatSetting(cell.point[dimension]);
}

/** False for a key of the grid that the cell's algorithm does not read. Such a cell stands for all of its values. */
export function variesIn(cell: CellRow, dimension: string): boolean {
  return dimension === CONFIGURATION || dimension in cell.point;
}

export function dimensionsOf(cells: CellRow[]): Dimension[] {
  return [CONFIGURATION, ...new Set(cells.flatMap(({ point }) => Object.keys(point)))]
    .map((name) => ({
      name,
      values: [...new Set(cells.flatMap((cell) => (variesIn(cell, name) ? valueIn(cell, name) : [])))],
    }))
    .filter(({ values }) => values.length > 1);
}

/** A cell's name without one key of the grid, which the cells of a line along that key share. */
export function familyOf(cell: CellRow, along: string): string {
  return partsOf(cell, along).join(', ') || 'All cells';
}

/** Shortens different `names` so that they stay different: those that start alike keep the part where they differ. */
export function distinctLabels(names: string[], length: number): string[] {
  const [head, half] = [Math.floor(length / 4), Math.floor(length / 2)];
  const room = length - head - 1;
  const alike = group(names, (name) => name.slice(0, half));
  const labels = names.map((name) => {
    const rivals = alike.get(name.slice(0, half))?.filter((other) => other !== name) ?? [];
    if (rivals.length === 0 || name.length <= length) return shorten(name, length);
    let shared = half;
    while (shared < name.length && rivals.some((other) => other.startsWith(name.slice(0, shared + 1))))
      shared++;
    // From the word in which it differs, if that begins close by.
    const word = name.lastIndexOf(' ', shared) + 1;
    const from = word >= shared - head ? word : Math.min(shared - head, name.length - room);
    return `${name.slice(0, head).trimEnd()}…${shorten(name.slice(from), room)}`;
  });
  return new Set(labels).size === labels.length
    ? labels
    : names.map((name, i) => shorten(`${i + 1}. ${name}`, length));
}

type Named = Pick<CellRow, 'name' | 'configuration' | 'point'>;

/** What tells each of `cells` from the others, and the settings that they all share. */
export function shortNames(cells: Named[]): { names: string[]; shared: string } {
  const parts = cells.map((cell) => partsOf(cell));
  const isShared = (part: string): boolean => cells.length > 1 && parts.every((each) => each.includes(part));
  return {
    names: parts.map((each, i) => each.filter((part) => !isShared(part)).join(', ') || cells[i].name),
    shared: (parts.at(0) ?? []).filter(isShared).join(', '),
  };
}

/** The configuration, and then each setting of the grid. */
function partsOf({ configuration, point }: Named, without?: string): string[] {
  const settings = Object.entries(point).filter(([key]) => key !== without);
  return [configuration ?? [], settings.map(([key, value]) => `${key}=${formatSetting(value)}`)].flat();
}
