import type { Outside } from '../../records/outside.js';

/** It goes by the delays of this many of the latest scores. */
const RECENT = 32;

/**
 * Tells a score that is slow from one that will not come. A solution's delay is the number of scores that have
 * overtaken it: those of its own round or a later one. Where no score has ever come late, any delay is too long.
 */
export class Patience {
  private readonly delays: number[] = [];
  readonly #outside: Outside;
  /** By round, for `#told` scores. */
  readonly #known = new Map<number, number>();
  #told = 0;

  constructor(outside: Outside) {
    this.#outside = outside;
  }

  /** Takes a score that had not come when there were `told` scores. */
  note(id: number, told: number): void {
    if (this.delays.push(this.delayOf(id, told)) > RECENT) this.delays.shift();
  }

  /** The longest delay is left out, so that one straggler changes nothing. */
  isOverdue(id: number, told: number): boolean {
    const usual = this.delays.toSorted((a, b) => b - a)[1] ?? 0;
    return this.delayOf(id, told) > usual;
  }

  private delayOf(id: number, told: number): number {
    const { solutions, rounds, scored } = this.#outside;
    const { round } = solutions[id - 1];
    if (told !== this.#told) this.#known.clear();
    this.#told = told;
    const { asked, told: before } = rounds[round];
    const delay = this.#known.get(round) ?? scored.slice(before, told).filter((each) => each > asked).length;
    this.#known.set(round, delay);
    return delay;
  }
}
