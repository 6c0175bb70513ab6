import type { Table } from '../charts/toolkit/picture.js';

/** The tables one below the other, matched by their columns' names. A first column, `heading`, holds each one's name. */
export function joinTables(heading: string, tables: [name: string, table: Table][]): Table {
  const columns: string[] = [];
  const places = new Map<string, number>();
  const placed = tables.map(([name, table]) => {
    // Two bits may have one label.
    const seen = new Map<string, number>();
    const targets = table.columns.map((column) => {
      seen.set(column, (seen.get(column) ?? 0) + 1);
      const key = `${seen.get(column)} ${column}`;
      if (!places.has(key)) places.set(key, columns.push(column) - 1);
      return places.get(key) as number;
    });
    return { name, targets, rows: table.rows };
  });
  return {
    columns: [heading, ...columns],
    rows: placed.flatMap(({ name, targets, rows }) =>
      rows.map((row) => {
        const cells = new Array<Table['rows'][0][0]>(columns.length).fill(null);
        row.forEach((cell, column) => (cells[targets[column]] = cell));
        return [name, ...cells];
      }),
    ),
  };
}
