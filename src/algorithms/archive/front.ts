import { FRONT_SIZE } from '../../space/limits.js';
import type { Point } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import { thinEvenly } from './thinning.js';

/** A front grows this much past its size before it is thinned, so that thinning is rare. */
const SLACK = 1.25;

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
  private costs: Float64Array;
  private hasLostPoints = false;

  constructor(
    readonly objectives: number,
    private readonly size = FRONT_SIZE,
  ) {
    this.costs = new Float64Array(objectives * Math.ceil(SLACK * size + 1));
  }

  /** At most `size` of the members, and whether any solution that belongs among them is missing. */
  shown(): { members: Member[]; isThinned: boolean } {
    const { members, size } = this;
    const isThinned = this.hasLostPoints || members.length > size || members.some((each) => each.hasLostTie);
    return { members: thinEvenly(members, size), isThinned };
  }

  clear(): void {
    this.members = [];
    this.hasLostPoints = false;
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
    if (cover >= 0 && !this.hasCosts(cover, costs)) return false;
    const packed = new Uint8Array(Math.ceil(population.bits / 8));
    population.pack(index * population.stride, population.bits, packed);
    if (cover >= 0 && !this.admitsTie(cover, packed)) return false;
    this.insert({ costs, packed, evaluation });
    return cover < 0;
  }

  /** Drops all but these members, which must be in their order. */
  keep(members: Member[]): void {
    this.members = members;
    members.forEach(({ costs }, i) => this.costs.set(costs, i * this.objectives));
    this.version++;
  }

  private hasCosts(index: number, costs: Point): boolean {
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
  private placeOf(costs: Point): number {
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

  private insert(member: Member): void {
    const { members, objectives, costs: all } = this;
    const { costs } = member;
    const place = this.placeOf(costs);
    for (let i = place; i < members.length;) {
      let k = 1;
      while (k < objectives && costs[k] <= all[i * objectives + k]) k++;
      if (k === objectives) {
        all.copyWithin(i * objectives, (i + 1) * objectives, members.length * objectives);
        members.splice(i, 1);
      } else if (objectives === 2) break;
      else i++;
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
    for (const { costs } of dropped) {
      const twin = this.coverOf(costs);
      if (twin >= 0) kept[twin].hasLostTie = true;
      else this.hasLostPoints = true;
    }
  }
}
