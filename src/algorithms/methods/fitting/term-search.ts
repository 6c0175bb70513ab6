import { sorted, type SumModel } from './sum-model.js';

/** No term has more bits than this, since its subsets may all be terms too. */
export const MOST_BITS = 10;
/** A kind of guess is made while this share of them is right; finding a term without one costs about this many evaluations. */
const GUESS_ODDS = 7;

const enum Stage {
  idle,
  /** Does the model explain `group`? */
  testing,
  /** Which is the shortest start of `list` that, with `fixed`, it does not explain? */
  bisecting,
  /** Is `fixed` enough by now? */
  isolating,
  /** Is `fixed` unexplained even without the anchor? */
  trimming,
  /** Evaluating `fixed`, to give it its term. */
  closing,
}

/** How often guesses of each size have been right, and made. */
export type GuessCounts = [right: number, made: number][];

/** Narrows a group of flips that the model gets wrong down to its unknown terms, one evaluation at a time. */
export class TermSearch {
  /** Whether the model explained its last group at the first test; undefined once that has been read. */
  wasExplained?: boolean = undefined;
  /** It has met a term of more than `MOST_BITS` bits. */
  isOverwhelmed = false;
  private stage = Stage.idle;
  private anchor: number[] = [];
  private group: number[] = [];
  private groupCost = NaN;
  private fixed: number[] = [];
  private list: number[] = [];
  private low = 0;
  private high = 0;
  private highCost = NaN;
  /** How many at the start of `list` are partners of `fixed`. */
  private near = 0;
  private guesses: number[][] = [];
  private isGuess = false;
  /** The model's version when the group was last considered, and when `highCost` was last checked. */
  private consideredAt = -1;
  private checkedAt = -1;
  private asked: number[] = [];
  readonly #model: SumModel;
  readonly #counts: () => GuessCounts;

  constructor(model: SumModel, counts: () => GuessCounts) {
    this.#model = model;
    this.#counts = counts;
  }

  /** Every term that it looks for holds the `anchor`. */
  start(anchor: number[], group: number[]): void {
    this.anchor = anchor;
    this.group = group;
    this.consideredAt = -1;
    this.stage = Stage.testing;
  }

  /** The flips to evaluate next, or undefined once the group is explained. */
  next(): number[] | undefined {
    while (this.stage !== Stage.idle) {
      const flips = this.wanted();
      if (!flips) continue;
      const known = flips.length <= MOST_BITS ? this.#model.costOf(sorted(flips)) : undefined;
      this.asked = flips;
      if (known === undefined) return flips;
      this.receive(known);
    }
    return undefined;
  }

  receive(cost: number): void {
    const model = this.#model;
    const { asked, stage } = this;
    if (asked.length <= 2 || stage >= Stage.isolating) model.remember(sorted(asked), cost);
    if (stage === Stage.closing) return this.close();
    const isExplained = model.predicts(asked, cost);
    if (stage === Stage.testing) {
      this.groupCost = cost;
      this.wasExplained = isExplained;
      this.reconsider();
    } else if (stage === Stage.bisecting) {
      this[isExplained ? 'low' : 'high'] = asked.length - this.fixed.length;
      if (!isExplained) this.highCost = cost;
    } else if (stage === Stage.trimming)
      [this.fixed, this.stage] = [isExplained ? this.fixed : asked, Stage.closing];
    else if (!isExplained) this.finishIsolating();
    else if (this.fixed.length < MOST_BITS) this.bisect();
    else [this.isOverwhelmed, this.stage] = [true, Stage.idle];
  }

  /** Undefined where it has moved on without needing an evaluation. */
  private wanted(): number[] | undefined {
    const { stage, fixed, list, low, high, near } = this;
    if (stage === Stage.testing) return [...this.anchor, ...this.group];
    if (stage === Stage.closing) return fixed;
    if (stage === Stage.trimming) return fixed.filter((bit) => !this.anchor.includes(bit));
    // Another search may have found the term meanwhile.
    if (
      this.#model.version !== this.checkedAt &&
      this.#model.predicts([...fixed, ...list.slice(0, high)], this.highCost)
    )
      return void this.reconsider();
    this.checkedAt = this.#model.version;
    if (stage === Stage.isolating) return fixed;
    if (high - low > 1)
      return [...fixed, ...list.slice(0, low < near && near < high ? near : (low + high) >> 1)];
    this.fixed = sorted([...fixed, list[high - 1]]);
    this.list = list.slice(0, high - 1);
    if (high > 1) this.stage = Stage.isolating;
    else this.finishIsolating();
    return undefined;
  }

  private finishIsolating(): void {
    this.stage = this.anchor.length > 0 && this.fixed.length > 2 ? Stage.trimming : Stage.closing;
  }

  private bisect(): void {
    const { partners } = this.#model;
    const near = new Set(
      this.fixed.length > this.anchor.length ? this.fixed.flatMap((bit) => partners[bit]) : [],
    );
    const first = this.list.filter((bit) => near.has(bit));
    this.list = [...first, ...this.list.filter((bit) => !near.has(bit))];
    [this.low, this.high, this.near] = [0, this.list.length, first.length];
    this.stage = Stage.bisecting;
  }

  private close(): void {
    const model = this.#model;
    const counts = this.#counts();
    const found = model.explain(this.fixed);
    if (this.isGuess) {
      counts[this.fixed.length][0] += Number(model.hasTerm(this.fixed));
      counts[this.fixed.length][1]++;
    }
    if (found && this.fixed.length > 1) this.guessFrom(this.fixed);
    for (let guess; (guess = this.guesses.pop());) {
      if (model.costOf(guess) !== undefined || !this.isWorthGuessing(guess.length)) continue;
      [this.fixed, this.isGuess] = [guess, true];
      return;
    }
    this.reconsider();
  }

  /** Terms come in families: a partner's partner is often a partner, and a set whose parts are all terms often is one. */
  private guessFrom(set: number[]): void {
    const model = this.#model;
    for (const [bit, other] of set.length === 2 && this.isWorthGuessing(2) ? [set, set.toReversed()] : [])
      for (const partner of model.partners[other])
        if (partner !== bit) this.guesses.push(sorted([bit, partner]));
    if (!this.isWorthGuessing(set.length + 1)) return;
    for (const partner of model.partners[set[0]]) {
      if (
        set.includes(partner) ||
        !set.every((bit) => bit === set[0] || model.partners[bit].includes(partner))
      )
        continue;
      const larger = sorted([...set, partner]);
      if (!larger.every((bit) => model.hasTerm(larger.filter((each) => each !== bit)))) continue;
      if (larger.length > MOST_BITS) this.isOverwhelmed = true;
      else this.guesses.push(larger);
    }
  }

  private isWorthGuessing(size: number): boolean {
    const [right, made] = this.#counts()[Math.min(size, MOST_BITS)];
    return GUESS_ODDS * (right + 3) > made;
  }

  /** The group may hold more unknown terms. A round that found none was misled by rounding or by terms that cancel. */
  private reconsider(): void {
    const model = this.#model;
    const isFruitless = this.consideredAt === model.version;
    this.consideredAt = model.version;
    this.isGuess = false;
    if (isFruitless || model.predicts([...this.anchor, ...this.group], this.groupCost))
      this.stage = Stage.idle;
    else {
      [this.fixed, this.list, this.highCost] = [this.anchor, this.group, this.groupCost];
      this.bisect();
    }
  }
}
