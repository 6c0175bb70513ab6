// Who runs when, and for how long. docs/auto.md explains it. Work is counted in steps of about a nanosecond, never timed.
import type { Field } from '../../space/field.js';
import { power } from '../../space/math.js';
import type { Population } from '../../space/population.js';
import { Adapting } from '../methods/adapting.js';
import { Climbing } from '../methods/climbing.js';
import { CLEAR_CONTRAST, Contrast } from '../methods/contrast.js';
import { Factoring, MOST_ITEMS } from '../methods/factoring/factoring.js';
import { Fitting } from '../methods/fitting/fitting.js';
import { Hopping } from '../methods/hopping.js';
import { Learning } from '../methods/learning.js';
import type { Method } from '../methods/method.js';
import { Mixing } from '../methods/mixing.js';
import { Modelling } from '../methods/modelling/modelling.js';
import { Refining } from '../methods/refining.js';
import { Sampling } from '../methods/sampling.js';
import { Scouting } from '../methods/scouting.js';
import { Settling } from '../methods/settling.js';
import { Walking } from '../methods/walking/walking.js';
import { type MethodName, METHODS } from '../options.js';
import type { Lesson, Scores } from '../ranking.js';
import { Account, type Terms } from './account.js';
import type { RunState } from './run-state.js';

const TERMS: Record<MethodName, Terms> = {
  scouting: { create: Scouting },
  modelling: { create: Modelling, noise: 'models', share: Infinity, wage: 300, advance: thinkingTime },
  learning: { create: Learning, needsFeasible: true },
  climbing: { create: Climbing, needsFeasible: true },
  fitting: {
    create: Fitting,
    noise: 'slight',
    needsFeasible: true,
    needsStall: true,
    share: 6,
    wage: 25_000,
  },
  factoring: {
    create: Factoring,
    noise: 'slight',
    needsFeasible: true,
    share: 3,
    wage: 50,
    advance: solvingTime,
  },
  mixing: { create: Mixing, needsFeasible: true, needsStall: true, share: 3, wage: 25_000, leastTrust: 0.08 },
  refining: { create: Refining, noise: 'slight', cutsIn: true },
  hopping: { create: Hopping, noise: 'slight', share: 8, leastTrust: 0.08 },
  adapting: { create: Adapting, share: 4, wage: 100_000, leastTrust: 1 },
  walking: { create: Walking },
};

/** Many are infeasible once the first share is passed, and until the second is. */
const INFEASIBLE = { many: 0.1, few: 0.02 };
/** A turn with no gain and no promise leaves a method this part of its allowances. A gain restores them. */
const DISTRUST = 1 / 3;
/** The opening has this many evaluations, and so many more a gene. */
const OPENING = { least: 16, each: 4 };
/** Under noise CMA-ES ends a run if it can search this share of the variables, and otherwise PBIL does. */
const MOSTLY_NUMBERS = 0.5;
/** PBIL learns orderings poorly, so comparisons of them go on until they show little but noise. */
const ORDERING_CONTRAST = 1.25;
/** A restart needs this many times the evaluations of the last round to be left. */
const RESTART_ROOM = 3;
/** Modelling's advance is most of a second, and fades by this power of a larger budget. A number weighs as at most so many bits. */
const THINKING = { work: 8e8, budget: 500, decay: 4, bitsEach: 12 };
/** Factoring's advance is this much for each gene of each evaluation, up to this budget. */
const SOLVING = { workAGene: 16, budget: 100_000 };

/** A small budget says that calls are slow, and on numbers a model saves many of them. */
function thinkingTime({ budget, space }: RunState): number {
  const weightOf = (fields: Field[] = []): number =>
    fields.reduce(
      (sum, { isScalar, bits }) => sum + (isScalar ? Math.min(bits, THINKING.bitsEach) : bits),
      0,
    );
  const numbers = space?.fields.filter(({ scale }) => scale.ordered && scale.count > 8);
  const shareOfNumbers = weightOf(numbers) / (weightOf(space?.fields) || 1);
  return (
    THINKING.work * Math.max(Math.min(1, power(THINKING.budget / budget, THINKING.decay)), shareOfNumbers)
  );
}

/** Roughly as long as decoding the budget's solutions takes. It is an advance, since the last round of walking is long. */
function solvingTime({ budget, genes }: RunState): number {
  return SOLVING.workAGene * Math.min(genes, MOST_ITEMS) * Math.min(budget, SOLVING.budget);
}

/** The turn goes to the first method that has something to do and an allowance for it. */
export class Plan {
  /** How many turns have begun. */
  turns = 0;
  private readonly accounts: Account[];
  private turn = 0;
  private isConstrained = false;
  /** Whether the last method has had a round from this start, and nothing has improved on the start since it began. */
  private isStuck = false;
  private hasStalled = false;
  private isOpening = true;
  /** Of this turn: its evaluations, whether it improved the run's best and the start, and whether allowances bind it. */
  private spent = 0;
  private hasGained = false;
  private hasAdvanced = false;
  private isRationed = true;
  private readonly contrast = new Contrast();
  private readonly settling: Settling;
  private isSettling = false;
  readonly #run: RunState;

  constructor(run: RunState, names: readonly MethodName[] = METHODS) {
    this.#run = run;
    const terms = METHODS.filter((name) => names.includes(name)).map((name) => TERMS[name]);
    this.accounts = [...terms, { create: Sampling }].map((each) => new Account(each, run));
    this.settling = new Settling(run);
  }

  get method(): Method {
    return this.isSettling ? this.settling : this.accounts[this.turn].method;
  }

  get methods(): Method[] {
    return this.accounts.map(({ method }) => method);
  }

  get outlastsRestarts(): boolean {
    return this.accounts[this.turn].terms.share !== undefined;
  }

  /** Sampling comes after the last method, and has a turn only where no other can. */
  private get isLastTurn(): boolean {
    return this.turn === this.accounts.length - 2;
  }

  private get staked(): number {
    let total = 0;
    for (const account of this.accounts) total += account.stake;
    return total;
  }

  learn(lesson: Lesson): void {
    for (const account of this.accounts) account.isTaught = account.method.learn?.(lesson) ?? false;
  }

  showOthers(author: Method, population: Population, scores: Scores): void {
    for (const { method } of this.accounts)
      if (method !== author) method.observe?.(population, scores, this.#run.hasAdvanced);
  }

  /** Accounts for a generation that took that many `evaluations`, and passes the turn on if it is over. */
  endGeneration(scores: Scores, evaluations: number, isRoundOver: boolean): void {
    const run = this.#run;
    const account = this.accounts[this.turn];
    if (run.isAveraging) return;
    if (run.isNoisy && !account.terms.noise) {
      this.contrast.add(scores);
      const hasOrdering = run.space?.fields.some(({ isOrdering }) => isOrdering);
      account.isLost = this.contrast.isLostIn(
        run.archive.noise,
        hasOrdering ? ORDERING_CONTRAST : CLEAR_CONTRAST,
      );
      isRoundOver ||= account.isLost;
    }
    this.spent += evaluations;
    this.hasGained ||= run.hasGained;
    this.hasAdvanced ||= run.hasAdvanced;
    // A generation that the cache answered counts as one, so that no method can circle among known solutions.
    account.idle = run.hasGained ? 0 : account.idle + Math.max(1, evaluations);
    account.spent += Math.max(1, evaluations);
    if (run.hasGained) account.trust = 1;
    this.isConstrained = run.infeasibleShare > INFEASIBLE[this.isConstrained ? 'few' : 'many'];
    if (this.isOpening && this.endOpening()) return;
    if (!isRoundOver && (!this.isRationed || (this.suits(account) && account.covers(run, this.staked))))
      return;

    if (!this.hasGained && !account.method.isPromising)
      account.trust = Math.max(account.terms.leastTrust ?? 0, account.trust * DISTRUST);
    if (run.isNoisy && this.isLastTurn && this.beginAveraging()) return;
    if (this.hasAdvanced) this.isStuck = false;
    else if (this.isLastTurn) this.isStuck = run.evaluationsLeft >= RESTART_ROOM * this.spent;
    this.hasStalled ||= this.isStuck || (account.terms.create === Climbing && !account.isLost);
    this.beginTurn();
  }

  beginTurn(): void {
    const run = this.#run;
    [this.spent, this.hasGained, this.hasAdvanced, this.isRationed] = [0, false, false, true];
    this.turns++;
    this.contrast.clear();
    const isDue = (account: Account): boolean => this.isDue(account);
    // A feasible solution may be hard to find again.
    if (this.isStuck && !this.isConstrained) {
      if (this.offerTurn((account) => account.terms.share !== undefined && isDue(account))) return;
      run.restart();
      for (const account of this.accounts) account.isLost = false;
    }
    this.isStuck = false;
    if (this.offerTurn(isDue)) return;
    // The option `methods` has left none that is due, so the plan lifts its limits, and then starts afresh.
    this.isRationed = false;
    const isCheap = ({ terms }: Account): boolean => !terms.advance;
    if (this.offerTurn(isCheap) || this.offerTurn(() => true)) return;
    if (run.start.exists) run.restart();
    if (!this.offerTurn(({ terms }) => terms.create === Learning)) this.turn = this.accounts.length - 1;
  }

  /** Returns whether a method has cut in. */
  private endOpening(): boolean {
    const { turn } = this;
    const { evaluations, genes } = this.#run;
    this.isOpening = evaluations < OPENING.least + OPENING.each * genes;
    if (this.isOpening) return false;
    const hasCutIn = this.offerTurn((each) => !!each.terms.cutsIn && each.spent === 0 && this.isDue(each));
    if (hasCutIn) this.turns++;
    else this.turn = turn;
    return hasCutIn;
  }

  /** After the last method's turn: if noise has defeated the method that suits the variables, the rest of the run averages. */
  private beginAveraging(): boolean {
    const run = this.#run;
    const accountOf = (create: Terms['create']): Account | undefined =>
      this.accounts.find(({ terms }) => terms.create === create);
    const [adapting, learning] = [accountOf(Adapting), accountOf(Learning)];
    const averager = adapting && this.settling.reach >= MOSTLY_NUMBERS ? adapting : learning;
    if (!averager || !(this.accounts[this.turn].isLost || (averager === adapting && adapting.isLost)))
      return false;
    run.isAveraging = true;
    this.turns++;
    this.isSettling = averager === adapting;
    this.turn = this.accounts.indexOf(averager);
    return this.method.begin();
  }

  private offerTurn(mayHave: (account: Account) => boolean): boolean {
    this.turn = this.accounts.slice(0, -1).findIndex((account) => mayHave(account) && account.method.begin());
    return this.turn >= 0;
  }

  private isDue(account: Account): boolean {
    const run = this.#run;
    const { evaluationsNeeded = 0, workNeeded } = account.method;
    if (account.isLost) return false;
    // Where one model explains every value, no other is worth its cost.
    const explainer = this.methods.find(({ explainsAll }) => explainsAll) ?? account.method;
    if (account.terms.share !== undefined && explainer !== account.method) return false;
    if (account.terms.needsStall && !this.hasStalled) return false;
    return this.suits(account) && account.covers(run, this.staked, evaluationsNeeded / 2, workNeeded);
  }

  private suits({ method, terms }: Account): boolean {
    const { isNoisy, archive } = this.#run;
    if (isNoisy && terms.noise === 'slight' && !(archive.noise <= archive.slightDifference)) return false;
    const canFinish = (method.evaluationsNeeded ?? 0) <= Math.max(0, this.#run.evaluationsLeft);
    return canFinish && !(terms.needsFeasible && this.isConstrained);
  }
}
