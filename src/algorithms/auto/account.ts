import type { Method, Run } from '../methods/method.js';
import type { RunState } from './run-state.js';

/** What the plan grants a method. */
export interface Terms {
  create: new (run: Run) => Method;
  /** It learns nothing from infeasible solutions, so it waits while many are. */
  needsFeasible?: true;
  /** It gains nothing for a long time, so it waits until local search has found what it can. */
  needsStall?: true;
  /** Under noise it `models` that, or bears only a `slight` one. Any other method runs while its scores differ by more than the noise. */
  noise?: 'models' | 'slight';
  /** It either pays at once or ends at once, so it has its first turn as soon as the opening is over. */
  cutsIn?: true;
  /** It keeps what it has learnt across restarts. Without a gain, it may take this many evaluations for each one that no share counts. */
  share?: number;
  /** It grows stronger with time, so turns without a gain leave it this much trust. */
  leastTrust?: number;
  /** The work that each evaluation of the run earns it, and what it has from the outset. */
  wage?: number;
  advance?: (run: RunState) => number;
}

/** Shares are reckoned as if the run had begun with this many evaluations a gene. */
const HEAD_START = 7;
/** A promise is worth at most this many times the evaluations that are left. */
const MOST_STAKE = 4;

/** A method, and what it has spent and earned. */
export class Account {
  trust = 1;
  /** Its evaluations since it last improved on the run's best. */
  idle = 0;
  spent = 0;
  /** Whether its differences have been lost in the noise since the last restart. */
  isLost = false;
  /** Whether a history has given it a model, for which the run paid nothing. */
  isTaught = false;
  readonly method: Method;
  readonly #terms: Terms;
  readonly #advance: number;
  readonly #reach: number;

  constructor(terms: Terms, run: RunState) {
    this.method = new terms.create(run);
    this.#terms = terms;
    this.#advance = terms.advance?.(run) ?? 0;
    this.#reach = this.method.reach ?? 1;
  }

  get terms(): Terms {
    return this.#terms;
  }

  /** The evaluations that count against its share. Promise excuses all but those since its last gain. */
  get stake(): number {
    if (!Number.isFinite(this.#terms.share)) return 0;
    return this.method.isPromising ? this.idle : this.spent;
  }

  /** Whether its allowances cover what it has spent, and that much more. All methods together have `staked` evaluations. */
  covers(run: RunState, staked: number, moreEvaluations = 0, moreWork = 0): boolean {
    const { share, wage = 0 } = this.#terms;
    if (share === undefined) return true;
    const { work = 0, isPromising } = this.method;
    const trust = (isPromising ? 1 : this.trust) * (this.isTaught ? 1 : this.#reach);
    if (work + moreWork > trust * (this.#advance + wage * run.evaluations)) return false;
    if (share === Infinity) return true;
    const others = Math.max(0, run.evaluations - staked) + HEAD_START * run.genes;
    const room = isPromising ? MOST_STAKE * run.evaluationsLeft : Infinity;
    return this.stake + moreEvaluations <= Math.min(trust * share * others, room);
  }
}
