import type { GroupingExtent } from '../extent.js';
import type { Random } from '../random.js';
import type { Standing, Step } from './move.js';

/** The groups of the solution that a search stands on, with the members of each listed. */
export class Groups {
  /** The group of each item. */
  readonly genes: Float64Array;
  readonly #standing: Standing;
  /** The items by group, and where each group begins among them. */
  readonly #members: Int32Array;
  readonly #starts: Int32Array;
  #hash = NaN;

  constructor(
    readonly field: GroupingExtent,
    genes: Float64Array,
    standing: Standing,
  ) {
    this.genes = genes.subarray(field.gene, field.gene + field.genes);
    this.#standing = standing;
    this.#members = new Int32Array(field.genes);
    this.#starts = new Int32Array(field.sizes.groups + 1);
  }

  /** Lists the members again if the solution has changed. */
  refresh(): void {
    if (this.#hash === this.#standing.hash) return;
    this.#hash = this.#standing.hash;
    const genes = this.genes;
    const starts = this.#starts.fill(0);
    for (let item = 0; item < genes.length; item++) starts[genes[item] | 0]++;
    for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
    for (let item = 0; item < genes.length; item++) this.#members[--starts[genes[item] | 0]] = item;
  }

  groupOf(item: number): number {
    return this.genes[item] | 0;
  }

  sizeOf(group: number): number {
    return this.#starts[group + 1] - this.#starts[group];
  }

  /** Whether the one group may have an item less, and the other an item more. */
  canGive(from: number, to: number): boolean {
    const { min, max } = this.field.sizes;
    return this.sizeOf(from) > min && this.sizeOf(to) < max;
  }

  memberOf(group: number, index: number): number {
    return this.#members[this.#starts[group] + index];
  }

  drawMember(group: number, random: Random): number {
    return this.memberOf(group, random.pick(this.sizeOf(group)));
  }

  /** An item of any other group, or −1. */
  drawOutsider(group: number, random: Random): number {
    const members = this.#members;
    const others = members.length - this.sizeOf(group);
    return others > 0 ? members[(this.#starts[group + 1] + random.pick(others)) % members.length] : -1;
  }

  send(step: Step, item: number, group: number): true {
    step.add(this.field.gene + item, group);
    return true;
  }
}
