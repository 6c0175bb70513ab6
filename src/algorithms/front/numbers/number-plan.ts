import { sum } from 'd3-array';
import { FRONT_SIZE } from '../../../space/limits.js';
import type { Population } from '../../../space/population.js';
import { COARSE_VALUES } from '../../numbers/descender.js';
import { Numbers } from '../../numbers/numbers.js';
import type { FrontMethod, FrontRun, Result } from '../front-method.js';
import { Descending } from './descending.js';
import { Filling } from './filling.js';
import { Passing } from './passing.js';
import { type RoundMethod, spacingOf } from './round.js';
import { Scanning } from './scanning.js';
import { Varying } from './varying.js';

/** Places in `methods`. */
const [SCANNING, DESCENDING, PASSING] = [0, 1, 4] as const;
/** Where all variables are numbers, their methods have this share of the evaluations for certain. */
const CERTAIN_SHARE = 0.9;
/** The shares of scanning, descending, filling and varying, whatever they gain. */
const LEAST_SHARES = [0.06, 0.1, 0.08, 0.05];
/** Varying is the cheapest, so it has the rest once no method gains more than this for an evaluation. */
const IDLE_RATE = 1e-8;
/** The last round makes up this share of a method's rate, and the last generation that. */
const RECENCY = { round: 0.85, generation: 0.15 };
/** A round's solution is passed on if it lies this share of the members' spacing below them. */
const NEWS = 0.1;
/** A first scan takes about this many evaluations a number. It may have this share of a budget, where most variables are numbers. */
const SCAN = { each: 6, share: 0.5, leastReach: 0.75 };
/** No round begins in this last share of the budget, since there would be no time to spread what it finds. */
const CLOSING = 0.1;
/** Descents to the ends go first within this share of the budget. */
const EAGER = 0.6;

/**
 * Shares evaluations among the methods for numbers. If a round takes one member some way down, then the whole front
 * probably lacks as much, so that depth counts as its gain. Filling a front that will still move would be wasted.
 */
export class NumberPlan implements FrontMethod {
  readonly share: number;
  private readonly methods: [Scanning, Descending, Filling, Varying, Passing];
  private turn = 0;
  /** The gain for an evaluation. NaN until the method has had a turn. */
  private readonly rates = Float64Array.from(LEAST_SHARES, () => NaN);
  /** The evaluations that each is owed. */
  private readonly credits = new Float64Array(LEAST_SHARES.length);
  /** Of this turn. */
  private spent = 0;
  /** A turn that was not due by the shares is not charged. */
  private isFree = true;
  readonly #run: FrontRun;
  readonly #canAffordScan: boolean;

  constructor(run: FrontRun) {
    this.#run = run;
    this.methods = [
      new Scanning(run),
      new Descending(run),
      new Filling(run),
      new Varying(run),
      new Passing(run),
    ];
    const { reach, count } = new Numbers(run.space, COARSE_VALUES);
    this.share = CERTAIN_SHARE * reach * reach;
    this.#canAffordScan =
      reach > SCAN.leastReach &&
      SCAN.each * Math.max(count, 2 * (run.options.batchSize ?? 0)) <=
        SCAN.share * run.options.maxEvaluations;
  }

  get phase(): string {
    return this.methods[this.turn].phase;
  }

  get isReady(): boolean {
    return this.methods[SCANNING].isReady;
  }

  /** Whether it has yet to scan once and pass that on, and can afford to. A scan finds what lies far from all trials. */
  get wantsScan(): boolean {
    const hasScanned =
      !Number.isNaN(this.rates[SCANNING]) &&
      (!Number.isNaN(this.rates[DESCENDING]) || !this.methods[PASSING].isReady);
    return this.#canAffordScan && this.isReady && !hasScanned && !this.#run.isNoisy;
  }

  ask(): Population {
    if (this.spent === 0) this.turn = this.pick();
    return this.methods[this.turn].ask();
  }

  tell(population: Population, results: readonly Result[]): void {
    const method = this.methods[this.turn];
    method.tell(population, results);
    this.spent += Math.max(1, results.length);
    if ('depth' in method) return method.isUnderWay ? undefined : this.endRound(method);
    const gain = results.reduce((sum, result) => sum + result.gain, 0);
    if (method instanceof Passing) this.spent = 0;
    else this.endTurn(gain, RECENCY.generation);
  }

  private endRound({ depth, found }: RoundMethod): void {
    const { front } = this.#run;
    const isNews = depth > NEWS * spacingOf(front);
    if (found && isNews) this.methods[PASSING].begin(found, this.methods[SCANNING].agreements);
    // Rounds take the most computing, and on a full front a small depth only shows a gap that must stay.
    this.endTurn(isNews || front.members.length < FRONT_SIZE ? Math.min(1, depth) : 0, RECENCY.round);
  }

  private endTurn(gain: number, recency: number): void {
    const { rates, credits, turn, spent } = this;
    rates[turn] = Number.isNaN(rates[turn])
      ? gain / spent
      : rates[turn] + recency * (gain / spent - rates[turn]);
    if (!this.isFree) credits[turn] -= spent;
    this.spent = 0;
  }

  private pick(): number {
    const { methods, rates, credits } = this;
    const { evaluations, evaluationsLeft } = this.#run;
    this.isFree = true;
    if (methods[PASSING].isReady) return PASSING;
    const isClosing = evaluationsLeft < CLOSING * (evaluations + evaluationsLeft);
    const ready = [...rates.keys()].filter(
      (i) => methods[i].isReady && !(isClosing && 'depth' in methods[i]),
    );
    const untried = ready.find((i) => Number.isNaN(rates[i]));
    if (untried !== undefined) return untried;
    if (
      ready.includes(DESCENDING) &&
      methods[DESCENDING].isEager &&
      evaluations < EAGER * (evaluations + evaluationsLeft)
    )
      return DESCENDING;
    this.isFree = false;
    const debt = -sum(ready, (i) => credits[i]);
    const certain = sum(ready, (i) => LEAST_SHARES[i]);
    const rateOf = (i: number): number => rates[i] + (methods[i] instanceof Varying ? IDLE_RATE : 0);
    const allRates = sum(ready, rateOf);
    for (const i of ready) credits[i] += debt * (LEAST_SHARES[i] + ((1 - certain) * rateOf(i)) / allRates);
    return ready.reduce((best, i) => (credits[i] > credits[best] ? i : best));
  }
}
