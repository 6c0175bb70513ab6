import type { Interactions } from '../algorithms/model.js';
import type { Linkage } from './events.js';

export const MOST_PAIRS = 5000;
/** A group up to this size is listed by index. */
const SMALL_GROUP = 10;

/** Keeps the strongest pairs, and the groups that all the pairs make. */
export function linkageOf({ pairs, measured, isWhole, idle }: Interactions): Linkage {
  return {
    pairs: pairs
      .slice(0, MOST_PAIRS)
      .map(([i, j, strength]) => [i, j, Number(Math.min(strength, 1e308).toPrecision(measured ? 6 : 3))]),
    pairCount: pairs.length,
    groups: groupsOf(pairs),
    measured,
    isWhole,
    ...(idle && { idle }),
  };
}

/** The connected groups, largest first. Joining by the strongest pairs first keeps close-knit bits side by side. */
function groupsOf(pairs: Interactions['pairs']): number[][] {
  const groupOf = new Map<number, number[]>();
  const find = (bit: number): number[] => groupOf.get(bit) ?? (groupOf.set(bit, [bit]).get(bit) as number[]);
  for (const [i, j] of pairs) {
    const [first, second] = [find(i), find(j)];
    if (first === second) continue;
    const [larger, smaller] = first.length < second.length ? [second, first] : [first, second];
    for (const bit of smaller) {
      larger.push(bit);
      groupOf.set(bit, larger);
    }
  }
  return [...new Set(groupOf.values())]
    .map((group) => (group.length <= SMALL_GROUP ? group.sort((a, b) => a - b) : group))
    .sort((a, b) => b.length - a.length || a[0] - b[0]);
}

/** Every bit: the groups, then the other bits, and last those that have shown no effect. */
export function orderByGroups({ groups, idle = [] }: Linkage, bits: number): Uint32Array {
  const last = new Set(idle);
  const others = [...Array(bits).keys()].filter((bit) => !last.has(bit));
  return Uint32Array.from(new Set([...groups.flat(), ...others, ...last]));
}
