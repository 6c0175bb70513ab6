// What a run holds, for the page, the terminal and the JSON.
import type { Hold } from '../space/holding.js';
import { formatValue, MOST_DIGITS } from '../space/value-text.js';
import { formatCount } from './wording.js';

const MOST_NAMED = 3;

/** "depth = 7" for each, or "bit 4 = 0". */
export function listHold(hold: Hold = {}): string[] {
  return Object.entries(hold).map(
    ([name, value]) => `${/^\d+$/.test(name) ? 'bit ' : ''}${name} = ${formatValue(value, MOST_DIGITS)}`,
  );
}

/** Such as "with depth = 7 held". Undefined where nothing is. */
export function describeHold(hold?: Hold): string | undefined {
  const held = listHold(hold);
  if (held.length === 0) return undefined;
  return `with ${held.length > MOST_NAMED ? `${formatCount(held.length)} values` : held.join(', ')} held`;
}

/** Whether that is held, or a list or a subset that it is part of. */
export function isHeld(name: string, hold: Hold = {}): boolean {
  const ends = [...name.matchAll(/[[.]|$/g)].map(({ index }) => index);
  return ends.some((end) => Object.hasOwn(hold, name.slice(0, end)));
}
