import type { Interactions } from '../algorithms/model.js';
import type { Units } from '../space/units.js';
import type { Linkage } from './events.js';

export const MOST_PAIRS = 5000;
/** A group up to this size is listed by index. */
const SMALL_GROUP = 10;

/** Keeps the strongest pairs, and the groups that all the pairs make. */
export function linkageOf({ pairs, measured, isWhole, idle, correlated }: Interactions): Linkage {
  return {
    pairs: pairs
      .slice(0, MOST_PAIRS)
      .map(([i, j, strength]) => [i, j, Number(Math.min(strength, 1e308).toPrecision(measured ? 6 : 3))]),
    pairCount: pairs.length,
    groups: groupsOf(pairs),
    measured,
    isWhole,
    ...(idle && { idle }),
    ...(correlated && { correlated }),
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

/** Two variables are linked as strongly as their strongest pair of bits. */
export function betweenUnits(interactions: Interactions, { count, ofBit }: Units): Interactions {
  if (!ofBit) return interactions;
  const pairs = new Map<number, Interactions['pairs'][number]>();
  for (const [i, j, strength] of interactions.pairs) {
    const key = ofBit[i] * count + ofBit[j];
    if (ofBit[i] !== ofBit[j] && !pairs.has(key)) pairs.set(key, [ofBit[i], ofBit[j], strength]);
  }
  const idleBits = new Set(interactions.idle);
  const acting = new Set(ofBit.filter((_, bit) => !idleBits.has(bit)));
  const idle = interactions.idle && [...Array(count).keys()].filter((unit) => !acting.has(unit));
  return { ...interactions, pairs: [...pairs.values()], idle };
}
