// Which column of a table holds each variable and each score.
import type { ScoredShape } from '../../problem/history.js';
import { quote } from '../../space/usage-error.js';

/** Each as an index in a row, or −1 where there is none. */
export interface Columns {
  /** One for each variable, or else for each bit. */
  inputs: number[];
  /** The fitness, or each objective. */
  scores: number[];
  violation: number;
  status: number;
  /** The names that have no column. */
  missing: string[];
  /** Why the headings could be read two ways, if they could. */
  doubt?: string;
}

/** An export puts an apostrophe before text that a spreadsheet would take for a formula. */
export const unescaped = (cell: string): string => cell.replace(/^'(?=[-=+@\t\r＝＋－＠])/, '');

/** What stays of a name whatever its letter case and its spacing. */
export const loosely = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\u200b\ufeff]/g, '');

export function inputNamesOf({ bits, labels, variables }: ScoredShape): string[] {
  return (
    variables?.map(({ name }) => name) ?? Array.from({ length: bits }, (_, bit) => labels?.[bit] || `x${bit}`)
  );
}

export function findColumns(row: readonly string[], shape: ScoredShape, inputs: readonly string[]): Columns {
  const headings = row.map(unescaped);
  const scores = shape.objectives?.map(({ name }) => name) ?? ['fitness'];
  const wanted = [
    ...inputs.map((name) => ({ name, kind: 'input' })),
    ...scores.map((name) => ({ name, kind: 'objective' })),
    ...['violation', 'status'].map((name) => ({ name, kind: 'figure' })),
  ];
  const places = wanted.map(() => -1);
  const taken = new Set<number>();
  let doubt: string | undefined;
  for (const spell of [(name: string): string => name, loosely]) {
    const names = new Set(wanted.map(({ name }) => spell(name)));
    const free = new Map<string, number[]>();
    headings.map(spell).forEach((heading, column) => {
      if (!taken.has(column) && !free.get(heading)?.push(column)) free.set(heading, [column]);
    });
    const used = wanted.flatMap(({ name, kind }, index) => {
      if (places[index] >= 0) return [];
      // An export adds the kind to a name that another of its columns has.
      let marked = `${name} (${kind})`;
      while (names.has(spell(marked))) marked += ` (${kind})`;
      const columns = free.get(spell(marked)) ?? free.get(spell(name));
      if (!columns?.length) return [];
      taken.add((places[index] = columns.shift() as number));
      return [{ name, columns }];
    });
    const twice = used.find(({ columns }) => columns.length > 0);
    if (twice) doubt ??= `Two columns could be ${quote(twice.name)}. Rename or remove one.`;
  }
  const [violation, status] = places.slice(-2);
  return {
    inputs: places.slice(0, inputs.length),
    scores: places.slice(inputs.length, -2),
    violation,
    status,
    missing: wanted.slice(0, -2).flatMap(({ name }, index) => (places[index] < 0 ? [name] : [])),
    doubt,
  };
}
