import type { Archive } from '../algorithms/archive/archive.js';
import { hashOfBits } from '../space/bits.js';
import { MAX_TOP_BITS, TOP_SIZE } from '../space/limits.js';
import { Population } from '../space/population.js';

/** It keeps this many solutions that have been scored once, and as many that have been scored again. */
const CAPACITY = 20;
/** In standard errors: the bounds of a mean, and the lead that beats a model's answer, which has all its trials behind it. */
const DOUBT = 2;
const CLEAR_LEAD = 2.5;
const LEAST_TO_LEAD = 2;
/** A solution that scatters this many times as much as another is a lottery beside it. */
const LOTTERY = 20;
/** The usual variance counts for this many samples in a solution's own. */
const PRIOR_SAMPLES = 2;

export interface Contender {
  string: Uint8Array;
  hash: number;
  /** The latest that scored it, and its cost then. */
  evaluation: number;
  last: number;
  /** These leave out the score that got it in, which was chosen for being good. Until there is another, it is the mean. */
  count: number;
  mean: number;
  squares: number;
}

const hashOf = (string: Uint8Array): number => hashOfBits(new Population(string, string.length), 0);

function least<Item>(items: readonly Item[], key: (item: Item) => number): Item | undefined {
  let [best, bestKey] = [items.at(0), Infinity];
  for (const item of items) if (key(item) < bestKey) [best, bestKey] = [item, key(item)];
  return best;
}

/** The solutions of a noisy run that may be the best, and the evidence for each. */
export class Contenders {
  private all: Contender[] = [];
  /** The hash of the answer, which keeps its place. */
  private held = NaN;
  /** A first score must be below it to get in. */
  private bar = Infinity;
  /** The median of their variances, as of the last `weigh`. */
  private usualVariance = NaN;
  readonly #archive: Archive;
  readonly #capacity: number;

  /** It tells the `archive` how much repeats differ. */
  constructor(archive: Archive) {
    this.#archive = archive;
    this.#capacity = Math.max(2, Math.min(CAPACITY, Math.floor(MAX_TOP_BITS / archive.best.string.length)));
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  /** Takes any evaluation. A solution that has been infeasible is out, and a call that failed says nothing. */
  add(population: Population, index: number, cost: number, violation: number, evaluation: number): void {
    const hash = hashOfBits(population, index);
    const known = this.find(hash);
    if (violation > 0) {
      if (known && violation < Infinity) this.drop(known);
    } else if (known) this.repeat(known, cost, evaluation);
    else if (cost < this.bar || this.isEmpty) this.admit(population.at(index), hash, cost, evaluation);
  }

  remove(string: Uint8Array): void {
    const known = this.find(hashOf(string));
    if (known) this.drop(known);
  }

  /** Makes a solution the answer, whether or not it has been scored. */
  hold(string: Uint8Array): void {
    this.held = hashOf(string);
    if (!this.find(this.held)) this.admit(string, this.held, NaN, 0);
    this.all = this.all.filter(({ mean, hash }) => !Number.isNaN(mean) || hash === this.held);
  }

  /**
   * The best by all the evidence: the one whose mean is best after allowing for luck. If the one that it holds
   * `isFavoured`, only a clear lead beats that.
   */
  leader(isFavoured: boolean): Contender | undefined {
    this.weigh();
    const favourite = isFavoured ? this.find(this.held) : undefined;
    const repeated = this.all.filter(({ count }) => count > 0);
    const rivals = favourite ? repeated.filter((each) => this.unseats(each, favourite)) : repeated;
    return (
      least(rivals, (each) => this.bound(each, DOUBT)) ?? favourite ?? least(this.all, ({ mean }) => mean)
    );
  }

  /** Up to `most` solutions to score again: the leader, and those that may yet be better. None once there is no doubt. */
  inDoubt(isFavoured: boolean, most: number): Contender[] {
    const leader = this.leader(isFavoured);
    if (!leader) return [];
    const worst = leader.count > 0 ? this.bound(leader, DOUBT) : Infinity;
    const hopeOf = (each: Contender): number => this.bound(each, each.count > 0 ? -DOUBT : 0);
    const rivals = this.all
      .filter((each) => each !== leader && (Number.isNaN(each.mean) || hopeOf(each) < worst))
      .sort((a, b) => hopeOf(a) - hopeOf(b));
    if (rivals.length === 0) return [];
    // The leader's turn comes when it is the less well known.
    const isDue = leader.count <= rivals[0].count || this.errorOf(leader) > this.errorOf(rivals[0]);
    return (isDue ? [leader, ...rivals] : rivals).slice(0, most);
  }

  /** Those that follow the `answer`, in the order of their means. Only its own mean, `cost`, is free of luck, so none counts as better than that. */
  runnersUp(answer: Uint8Array, cost: number): (Contender & { error: number })[] {
    const hash = hashOf(answer);
    const usual = this.medianVariance();
    const keyOf = ({ mean, error }: { mean: number; error: number }): number =>
      Math.max(cost, mean) + DOUBT * (error || 0);
    return this.all
      .filter((each) => each.hash !== hash && !Number.isNaN(each.mean))
      .map((each) => ({ ...each, error: this.errorOf(each, usual) }))
      .sort((a, b) => keyOf(a) - keyOf(b) || a.mean - b.mean)
      .slice(0, TOP_SIZE - 1)
      .sort((a, b) => a.mean - b.mean);
  }

  private find(hash: number): Contender | undefined {
    for (const each of this.all) if (each.hash === hash) return each;
    return undefined;
  }

  private admit(string: Uint8Array, hash: number, cost: number, evaluation: number): void {
    this.all.push({ string: string.slice(), hash, evaluation, last: cost, count: 0, mean: cost, squares: 0 });
    const once = this.all.filter((each) => each.count === 0 && each.hash !== this.held);
    if (once.length <= this.#capacity) return;
    const worst = least(once, ({ mean }) => -mean) as Contender;
    this.drop(worst);
    this.bar = worst.mean;
  }

  private drop(contender: Contender): void {
    this.all.splice(this.all.indexOf(contender), 1);
    this.bar = Infinity;
  }

  private repeat(contender: Contender, cost: number, evaluation: number): void {
    const { mean, last } = contender;
    const count = ++contender.count;
    Object.assign(contender, { last: cost, evaluation });
    if (count > 1) {
      this.#archive.noteRepeat(Math.abs(cost - last));
      // Infinite costs of both signs count as the worse one.
      const next = mean * (1 - 1 / count) + cost / count;
      contender.mean = cost === mean ? mean : Number.isNaN(next) ? Infinity : next;
      if (Number.isFinite(next)) contender.squares += (cost - mean) * (cost - contender.mean);
      return;
    }
    contender.mean = cost;
    this.bar = Infinity;
    const repeated = this.all.filter((each) => each.count > 0 && each.hash !== this.held);
    if (repeated.length <= this.#capacity) return;
    this.weigh();
    this.drop(least(repeated, (each) => -this.bound(each, DOUBT)) as Contender);
  }

  private weigh(): void {
    this.usualVariance = this.medianVariance();
  }

  /** The median, since one erratic solution says nothing of the others. */
  private medianVariance(): number {
    const variances = this.all
      .filter(({ count }) => count > 1)
      .map(({ squares, count }) => squares / (count - 1));
    return variances.sort((a, b) => a - b)[variances.length >> 1] ?? NaN;
  }

  /** NaN until some solution has been repeated twice. */
  private deviationOf({ squares, count }: Contender, usual = this.usualVariance): number {
    return Math.sqrt((squares + PRIOR_SAMPLES * usual) / (Math.max(0, count - 1) + PRIOR_SAMPLES));
  }

  private errorOf(contender: Contender, usual = this.usualVariance): number {
    return this.deviationOf(contender, usual) / Math.sqrt(Math.max(1, contender.count));
  }

  private bound(contender: Contender, errors: number): number {
    return contender.mean + (errors && errors * (this.errorOf(contender) || 0));
  }

  private unseats(rival: Contender, favourite: Contender): boolean {
    if (rival.count < LEAST_TO_LEAD || favourite.count === 0) return false;
    // No budget tells a lottery from a steady solution that is a little better, so there the doubt counts against the lottery.
    if (this.deviationOf(favourite) > LOTTERY * this.deviationOf(rival))
      return this.bound(rival, DOUBT) < this.bound(favourite, DOUBT);
    const error = Math.sqrt(this.errorOf(rival) ** 2 + this.errorOf(favourite) ** 2);
    return rival.mean + CLEAR_LEAD * error < favourite.mean;
  }
}
