import type { Step } from '../../../space/moves/move.js';

/** The solutions that a walk has lately scored or stood on, by their hashes. A newer one takes an older one's slot. */
export class TabuList {
  readonly scores: Float64Array;
  readonly feasible: Uint8Array;
  readonly visited: Uint8Array;
  private readonly hashes: Float64Array;

  /** `slots` is a power of 2. */
  constructor(slots: number) {
    this.scores = new Float64Array(slots);
    this.feasible = new Uint8Array(slots);
    this.visited = new Uint8Array(slots);
    this.hashes = new Float64Array(slots).fill(NaN);
  }

  /** Its slot, or −1. */
  find(hash: number): number {
    const slot = hash & (this.hashes.length - 1);
    return this.hashes[slot] === hash ? slot : -1;
  }

  add({ hash, cost, violation }: Step, visited: boolean): void {
    const slot = hash & (this.hashes.length - 1);
    if (visited || this.hashes[slot] !== hash) this.visited[slot] = Number(visited);
    this.hashes[slot] = hash;
    this.feasible[slot] = Number(violation === 0);
    this.scores[slot] = violation || cost;
  }

  clear(): void {
    this.hashes.fill(NaN);
  }
}
