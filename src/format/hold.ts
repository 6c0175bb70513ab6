// What a run holds, for the page, the terminal and the JSON.
import { least, range, sort } from 'd3-array';
import { isNoisy, type RunState } from '../records/state.js';
import { currentOptions } from '../records/steering.js';
import { costSign } from '../space/goal.js';
import type { Hold, Holdable } from '../space/holding.js';
import { SearchSpace } from '../space/search-space.js';
import { withNames } from '../space/value-names.js';
import { formatValue, MOST_DIGITS } from '../space/value-text.js';
import { formatCount, formatNumber } from './wording.js';

const MOST_NAMED = 3;

/** "depth = 7" for each, or "bit 4 = 0". */
export function listHold(hold: Hold = {}): string[] {
  return Object.entries(hold).map(
    ([name, value]) => `${/^\d+$/.test(name) ? 'bit ' : ''}${name} = ${formatValue(value, MOST_DIGITS)}`,
  );
}

/** Such as "with depth = 7 held". Undefined where nothing is. */
export function describeHold(hold?: Hold): string | undefined {
  const held = summarizeHold(hold);
  return held ? `with ${held} held` : undefined;
}

/** For a mark on a time axis. */
export function describeNewHold(hold: Hold): string {
  return `hold ${summarizeHold(hold) || 'nothing'}`;
}

function summarizeHold(hold?: Hold): string {
  const held = listHold(hold);
  return held.length > MOST_NAMED ? `${formatCount(held.length)} values` : held.join(', ');
}

/** The name in `hold` that holds this one: itself, or a list or a subset that it is part of. */
export function holderOf(name: string, hold: Hold = {}): string | undefined {
  const owners = [...name.matchAll(/[[.]|$/g)].map(({ index }) => name.slice(0, index));
  return owners.find((owner) => Object.hasOwn(hold, owner));
}

/** The bits of all that is held, in ascending order. It reads only names, so it suits any hold in a log. */
export function heldBits({ labels = [], variables }: Holdable, hold: Hold): number[] {
  const names = Object.keys(hold);
  if (names.length === 0) return [];
  if (!variables) {
    const labelled = new Map(labels.map((label, bit) => [label, bit]));
    return sort(names.map((name) => labelled.get(name) ?? Number(name)));
  }
  return SearchSpace.of(withNames(variables)).fields.flatMap((field) => {
    const bits = range(field.from, field.from + field.bits);
    if (holderOf(field.name, hold) !== undefined) return bits;
    const items = field.members ? field.valueNames() : [];
    return bits.filter((_, i) => i < items.length && Object.hasOwn(hold, `${field.name}.${items[i]}`));
  });
}

/** Compares the answer with the best that the run had found while it held only a part of what it holds now. */
export function describeHoldingCost(state: RunState): string | undefined {
  const { best, start, end, steering = [] } = state;
  if (!best || best.fitness === null) return undefined;
  const now = new Set(listHold(currentOptions(state).hold));
  const sign = costSign(start.goal);
  const freer: number[] = [];
  let held = listHold(start.options.hold);
  for (const { changes, bestBefore = null } of steering) {
    if (!changes.hold) continue;
    if (bestBefore !== null && held.length < now.size && held.every((each) => now.has(each)))
      freer.push(bestBefore);
    held = listHold(changes.hold);
  }
  const before = least(freer, (fitness) => sign * fitness);
  if (before === undefined) return undefined;
  const cost = sign * (best.fitness - before);
  if (cost < 0)
    return `What holding costs is unknown: the best before it was only ${formatNumber(before, 6)}`;
  const amount = cost > 0 ? `${isNoisy(state) ? 'about ' : ''}${formatNumber(cost, 6)}` : 'nothing';
  return `Holding ${end ? 'cost' : 'has cost'} ${amount}${end ? '' : ' so far'}, against ${formatNumber(before, 6)} before it`;
}
