import type { Step } from '../../../space/moves/move.js';

/** The walk seldom comes back to anything older than this many solutions. */
const SLOTS = 2 ** 14;

/** The solutions that a walk has lately scored or stood on, by their hashes. A newer one takes an older one's slot. */
export class TabuList {
  readonly scores = new Float64Array(SLOTS);
  readonly feasible = new Uint8Array(SLOTS);
  readonly visited = new Uint8Array(SLOTS);
  private readonly hashes = new Float64Array(SLOTS).fill(NaN);

  /** Its slot, or −1. */
  find(hash: number): number {
    const slot = hash & (SLOTS - 1);
    return this.hashes[slot] === hash ? slot : -1;
  }

  add({ hash, cost, violation }: Step, visited: boolean): void {
    const slot = hash & (SLOTS - 1);
    if (visited || this.hashes[slot] !== hash) this.visited[slot] = Number(visited);
    this.hashes[slot] = hash;
    this.feasible[slot] = Number(violation === 0);
    this.scores[slot] = violation || cost;
  }

  clear(): void {
    this.hashes.fill(NaN);
  }
}
