import type { Scores } from '../ranking.js';

/** Scores tell solutions apart while they differ by this many times as much as repeats of one solution do. */
export const CLEAR_CONTRAST = 2;
/** The mean is over about this many generations, and counts only once it has them. */
const GENERATIONS = 8;

/** How much the feasible scores within a method's generations differ, measured as `Archive.noise` is. */
export class Contrast {
  /** Of the last generation. NaN if it had no two scores to compare. */
  latest = NaN;
  private mean = 0;
  private generations = 0;

  /** Of the recent generations. NaN until there have been enough. */
  get recent(): number {
    return this.generations < GENERATIONS ? NaN : this.mean;
  }

  add({ costs, violations }: Scores): void {
    const usable = costs.filter((cost, j) => violations[j] === 0 && Number.isFinite(cost));
    let total = 0;
    for (let j = 1; j < usable.length; j++) total += Math.abs(usable[j] - usable[j - 1]);
    this.latest = usable.length > 1 ? total / (usable.length - 1) : NaN;
    if (Number.isFinite(this.latest))
      this.mean += (this.latest - this.mean) / Math.min(GENERATIONS, ++this.generations);
  }

  /** Noise that nobody has measured is taken to be large. */
  isLostIn(noise: number, needed: number): boolean {
    return this.recent < needed * (Number.isNaN(noise) ? Infinity : noise);
  }

  clear(): void {
    this.generations = 0;
  }
}
