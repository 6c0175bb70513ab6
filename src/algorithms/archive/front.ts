import { FRONT_SIZE } from '../../space/limits.js';
import { type Point, rangesOf } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import { spacingOf, thinEvenly } from './thinning.js';

/** A front grows this much past its size before it is thinned, so that thinning is rare. */
const SLACK = 1.1;

/** A solution that nothing beats. */
export interface Member {
  costs: Point;
  /** Its string, eight bits a byte, lowest first. */
  packed: Uint8Array;
  /** The evaluation that found it. */
  evaluation: number;
  /** Another solution with the same costs found no room. */
  hasLostTie?: boolean;
}

/** The feasible solutions that nothing evaluated beats, in order of their costs. Solutions that tie are all kept, while there is room. */
export class Front {
  members: Member[] = [];
  /** It counts up whenever `members` changes. */
  version = 0;
  /** The members' costs side by side, which are far quicker to scan. */
  readonly costs: Float64Array;
  /** Set once thinning has dropped a point: the ranges of those that it kept, and how far apart it left them. */
  private thinned?: { least: Point; widths: Point; spacing: number } = undefined;

  constructor(
    readonly objectives: number,
    private readonly size = FRONT_SIZE,
  ) {
    this.costs = new Float64Array(objectives * Math.ceil(SLACK * size + 1));
  }

  /** At most `size` of the members, and whether any solution that belongs among them is missing. */
  shown(): { members: Member[]; isThinned: boolean } {
    const { members, size } = this;
    const isThinned = !!this.thinned || members.length > size || members.some((each) => each.hasLostTie);
    return { members: thinEvenly(members, size), isThinned };
  }

  clear(): void {
    this.members = [];
    this.thinned = undefined;
    this.version++;
  }

  /** The index of a member that is at least as good as `costs` in every objective, or −1. */
  coverOf(costs: Point): number {
    const { objectives, costs: all } = this;
    const end = this.placeOf(costs);
    // Of two objectives, the second falls as the first rises, so the nearest member decides.
    for (let i = end - 1, last = objectives === 2 ? Math.max(0, i) : 0; i >= last; i--) {
      let k = 1;
      while (k < objectives && all[i * objectives + k] <= costs[k]) k++;
      if (k === objectives) return i;
    }
    return -1;
  }

  /** Returns whether the costs are a new point of the front. A tie is none, though it may be kept. */
  offer(population: Population, index: number, costs: Point, evaluation: number): boolean {
    const cover = this.coverOf(costs);
    if (cover >= 0 ? !this.hasCosts(cover, costs) : this.isCrowded(costs)) return false;
    const packed = packedOf(population, index);
    if (cover >= 0 && !this.admitsTie(cover, packed)) return false;
    this.insert({ costs, packed, evaluation });
    return cover < 0;
  }

  /** For costs that no member covers: whether the front is full, and thinning would drop them again. */
  isCrowded(costs: Point): boolean {
    const { thinned, objectives, costs: all } = this;
    const count = this.members.length;
    if (!thinned || count < this.size) return false;
    const { least, widths, spacing } = thinned;
    for (let k = 0; k < objectives; k++)
      if (costs[k] < least[k] || costs[k] > least[k] + widths[k]) return false;
    const place = this.placeOf(costs);
    for (let step = -1; step <= 1; step += 2) {
      for (let i = step < 0 ? place - 1 : place; i >= 0 && i < count; i += step) {
        if (Math.abs(all[i * objectives] - costs[0]) > spacing * widths[0]) break;
        let square = 0;
        for (let k = 0; k < objectives; k++) {
          const gap = (all[i * objectives + k] - costs[k]) / widths[k] || 0;
          square += gap * gap;
        }
        if (square < spacing * spacing) return this.firstBeaten(costs, place) < 0;
      }
    }
    return false;
  }

  /** The first member from that index on whose costs after the first are no better than these, or −1. */
  private firstBeaten(costs: Point, from: number): number {
    const { objectives, costs: all } = this;
    const count = this.members.length;
    for (let i = from, end = objectives === 2 ? Math.min(count, i + 1) : count; i < end; i++) {
      let k = 1;
      while (k < objectives && costs[k] <= all[i * objectives + k]) k++;
      if (k === objectives) return i;
    }
    return -1;
  }

  /** Drops all but these members, which must be in their order. */
  keep(members: Member[]): void {
    this.members = members;
    members.forEach(({ costs }, i) => this.costs.set(costs, i * this.objectives));
    this.version++;
  }

  hasCosts(index: number, costs: Point): boolean {
    return this.members[index].costs.every((cost, k) => cost === costs[k]);
  }

  /** `last` is the last of the members that it ties with. */
  private admitsTie(last: number, packed: Uint8Array): boolean {
    const { members } = this;
    const isFull = members.length >= this.size;
    if (isFull && members[last].hasLostTie) return false;
    for (let i = last; i >= 0 && this.hasCosts(i, members[last].costs); i--)
      if (members[i].packed.every((byte, at) => byte === packed[at])) return false;
    if (isFull) [members[last].hasLostTie, this.version] = [true, this.version + 1];
    return !isFull;
  }

  /** The number of members that come before `costs` or equal them, by the first objective, then the second, and so on. */
  placeOf(costs: Point): number {
    const { objectives, costs: all } = this;
    let low = 0;
    for (let high = this.members.length; low < high;) {
      const middle = (low + high) >> 1;
      let k = 0;
      while (k < objectives - 1 && all[middle * objectives + k] === costs[k]) k++;
      if (all[middle * objectives + k] <= costs[k]) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Takes one that no member beats. */
  insert(member: Member): void {
    const { members, objectives, costs: all } = this;
    const { costs } = member;
    const place = this.placeOf(costs);
    for (let i = place; (i = this.firstBeaten(costs, i)) >= 0;) {
      all.copyWithin(i * objectives, (i + 1) * objectives, members.length * objectives);
      members.splice(i, 1);
    }
    all.copyWithin((place + 1) * objectives, place * objectives, members.length * objectives);
    all.set(costs, place * objectives);
    members.splice(place, 0, member);
    this.version++;
    if (members.length >= SLACK * this.size) this.thin();
  }

  private thin(): void {
    const kept = thinEvenly(this.members, this.size);
    const isKept = new Set(kept);
    const dropped = this.members.filter((member) => !isKept.has(member));
    this.keep(kept);
    let hasLostPoint = !!this.thinned;
    for (const { costs } of dropped) {
      const twin = this.coverOf(costs);
      if (twin >= 0) kept[twin].hasLostTie = true;
      else hasLostPoint = true;
    }
    const points = kept.map(({ costs }) => costs);
    if (hasLostPoint) this.thinned = { ...rangesOf(points), spacing: spacingOf(points) };
  }
}

export function packedOf(population: Population, index: number): Uint8Array {
  const packed = new Uint8Array(Math.ceil(population.bits / 8));
  population.pack(index * population.stride, population.bits, packed);
  return packed;
}
