import type { Scores } from '../algorithms/ranking.js';
import { sameScore } from '../evaluation/outcome.js';
import { hashOfBits } from '../space/bits.js';
import { restoreFields, saveFields } from '../space/fields.js';
import { Population } from '../space/population.js';
import type { Draws } from '../space/seeded-random.js';

const SLOTS = 1024;
/** Only generations this far apart are looked at, so that a long run pays almost nothing. */
const SPACING = 1.01;
/** Hashing costs as much as a search does, so past this many bits it takes one generation in `LEAST_STRIDE`. */
const FREE_BITS = 2_000_000;
const LEAST_STRIDE = 50;

/** The best string is scored again after this many evaluations, and then whenever the run has grown tenfold. */
const FIRST_CHECKS = [10, 50, 1000];
/** A claim needs the best to score the same this many times again, or `random` times if the function draws random numbers. */
const CONFIRMATIONS = { plain: 1, random: 10 };

/** Looks out for a string that scores two values: by a few checks of its own, and among the strings that come twice. */
export class NoiseWatch {
  /** Empty until two costs of one string have been seen. NaN stands for infeasible. */
  readonly costs: number[] = [];
  /** The string of the check that is under way. */
  readonly checked: Population;
  readonly draws: Draws = { happened: false };
  checks = 0;
  /** How often the present best has scored the same again. */
  agreed = 0;
  /** Whether a check has given a violation other than the first. */
  violationVaries = false;
  checkAt = FIRST_CHECKS[0];
  dueAt = 0;
  /** The size of the first cost, up to 1; it tells rounding from noise in a sum that cancels. */
  scale = 0;
  /** In pairs: a string's 53-bit hash, and its cost. */
  private readonly seen = new Float64Array(2 * SLOTS).fill(NaN);

  constructor(bits: number) {
    this.checked = new Population(new Uint8Array(bits), bits);
  }

  get foundNoise(): boolean {
    return this.costs.length > 0;
  }

  get isConfirmed(): boolean {
    return this.agreed >= CONFIRMATIONS[this.draws.happened ? 'random' : 'plain'];
  }

  /** Its own saving, since the evaluators hold on to `draws`. */
  save(): unknown {
    return saveFields(this);
  }

  restore(saved: unknown): void {
    const { draws, ...rest } = saved as { draws: Draws };
    Object.assign(this.draws, draws);
    restoreFields(this, rest);
  }

  stop(): void {
    this.checkAt = this.dueAt = Infinity;
  }

  finishCheck(before: number, now: number, evaluations: number): void {
    this.checks++;
    this.agreed++;
    this.checkAt = FIRST_CHECKS[this.checks] ?? 10 * evaluations;
    this.compare(before, now);
  }

  private compare(before: number, now: number): void {
    if (this.foundNoise || sameScore(before, now, this.scale)) return;
    this.costs.push(before, now);
    this.stop();
  }

  inspect(population: Population, { costs, violations }: Scores, evaluations: number): void {
    const { bits, size } = population;
    const pause = evaluations * bits > FREE_BITS ? LEAST_STRIDE * size : 0;
    this.dueAt = Math.max(SPACING * evaluations, evaluations + pause);
    for (let j = 0; j < size; j++) {
      if (violations[j] > 0) continue;
      const hash = hashOfBits(population, j);
      const slot = 2 * (hash % SLOTS);
      if (this.seen[slot] === hash) this.compare(this.seen[slot + 1], costs[j]);
      this.seen[slot] = hash;
      this.seen[slot + 1] = costs[j];
    }
  }
}
