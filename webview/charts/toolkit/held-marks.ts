// What a run holds now, as the charts over time mark it.
import { heldBits } from '../../../src/format/hold.js';
import { holdAt } from '../../../src/records/steering.js';
import type { Field } from '../../../src/space/field.js';
import { rowsOfBits } from '../../plot/rows.js';
import type { Theme } from '../../shell/theme.js';
import type { LineChart } from './picture.js';
import type { RunScene } from './scene.js';

/** With the ground around it, in pixels. */
const LOCK = { width: 13, height: 14 };

export function heldRows(scene: RunScene): number[] {
  const bits = heldBits(scene.start, holdAt(scene));
  return scene.rows.space && bits.length > 0 ? rowsOfBits(scene.rows, bits) : bits;
}

/** Gives what follows a variable's name: " (held)", " (part held)" or nothing. */
export function heldSuffixes(scene: RunScene): (field: Field) => string {
  const held = heldBits(scene.start, holdAt(scene));
  return ({ from, bits }) => {
    const count = held.filter((bit) => bit >= from && bit < from + bits).length;
    return count === 0 ? '' : count < bits ? ' (part held)' : ' (held)';
  };
}

/** A padlock at the left end of each of the `held` rows. Rows that are too close share one. */
export function markHeld(
  { ctx, chartArea }: LineChart,
  { arrangement }: RunScene,
  held: number[],
  theme: Theme,
): void {
  const left = Math.round(chartArea.left) + 2;
  let covered = -Infinity;
  for (const slot of arrangement.slotsOf(held)) {
    const middle = chartArea.top + ((slot + 0.5) * chartArea.height) / arrangement.count;
    const top = Math.round(
      Math.max(chartArea.top, Math.min(middle - LOCK.height / 2, chartArea.bottom - LOCK.height)),
    );
    if (top < covered) continue;
    covered = top + LOCK.height - 2;
    const fill = (colour: string, x: number, y: number, width: number, height: number): void => {
      ctx.fillStyle = colour;
      ctx.fillRect(left + x, top + y, width, height);
    };
    fill(theme.background, 0, 0, LOCK.width, LOCK.height);
    fill(theme.text, 4, 2, 5, 4);
    fill(theme.background, 5, 3, 3, 3);
    fill(theme.text, 2, 6, 9, 6);
    fill(theme.background, 6, 8, 1, 2);
  }
}
