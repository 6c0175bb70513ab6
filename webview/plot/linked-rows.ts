// The groups that a run has found, by the rows of its charts.
import type { Linkage } from '../../src/records/events.js';
import type { Units } from '../../src/space/units.js';
import type { Rows } from './rows.js';

/** The unit that each row belongs to, or the count of units for a row without bits. */
export function unitsOfRows({ count, ofBit }: Units, rows: Rows): Uint32Array {
  if (!ofBit || !rows.space) return Uint32Array.from({ length: rows.count }, (_, bit) => ofBit?.[bit] ?? bit);
  const units = new Uint32Array(rows.count);
  for (const { first, count: size, field } of rows.groups)
    for (let k = 0; k < size; k++)
      units[first + k] = field.bits > 0 ? ofBit[field.from + (field.members ? k : 0)] : count;
  return units;
}

export function rowsOfGroup(group: number[], units: Units, rows: Rows): number[] {
  const members = new Set(group);
  const ofRow = unitsOfRows(units, rows);
  return [...ofRow.keys()].filter((row) => members.has(ofRow[row]));
}

/** The slots at which a group begins or ends. There are none unless each group's rows stand together. */
export function groupBoundaries(
  { groups }: Linkage,
  units: Units,
  rows: Rows,
  arrangement: { count: number; bitAt(slot: number): number },
): number[] {
  const groupOf = new Map(groups.flatMap((group, k) => group.map((unit) => [unit, k] as const)));
  const ofRow = unitsOfRows(units, rows);
  const groupAt = (slot: number): number | undefined => groupOf.get(ofRow[arrangement.bitAt(slot)]);
  const seen = new Set([groupAt(0)]);
  const boundaries: number[] = [];
  for (let slot = 1; slot < arrangement.count; slot++) {
    const group = groupAt(slot);
    if (group === groupAt(slot - 1)) continue;
    if (group !== undefined && seen.has(group)) return [];
    seen.add(group);
    boundaries.push(slot);
  }
  return boundaries;
}
