import { Aiming } from './aiming.js';
import { Blending } from './blending.js';
import { Foresight } from './foresight.js';
import type { FrontMethod, FrontRun } from './front-method.js';
import { FrontModelling } from './models/front-modelling.js';
import { Notes } from './notes.js';
import { NumberPlan } from './numbers/number-plan.js';
import { Solving } from './solving.js';
import { Stepping } from './stepping.js';

/** A method's gains are averaged over about this share of what it has spent. */
const MEMORY = { share: 0.1, least: 30 };
/** This share of the evaluations goes to all methods, whatever they have gained. */
const EXPLORATION = 0.25;
/** That share is half of all the rest once the front has stood still for this share of the run. */
const PATIENCE = 0.03;
/** A generation counts as at least this many evaluations, so that no method can circle among known solutions. */
const LEAST_COST = 2;

/** Shares the evaluations among the methods by what each has lately gained for one. */
export class FrontPlan {
  readonly notes: Notes;
  private readonly foresight: Foresight;
  readonly methods: FrontMethod[];
  private readonly rates: Float64Array;
  private readonly spent: Float64Array;
  /** The evaluations that each is owed. */
  private readonly credits: Float64Array;
  private gainedAt = 0;
  readonly #run: FrontRun;

  constructor(run: FrontRun) {
    this.#run = run;
    const notes = (this.notes = new Notes(run));
    const foresight = (this.foresight = new Foresight(run));
    const aims = [...Array(run.front.objectives).keys(), undefined].map(
      (objective) => new Aiming(run, objective),
    );
    const numbers = new NumberPlan(run);
    this.methods = [
      new FrontModelling(run, () => numbers.wantsScan),
      numbers,
      new Stepping(run, foresight, notes),
      new Solving(run, foresight, notes),
      new Blending(run, notes, () => aims.find(({ interactions }) => interactions)?.interactions),
      ...aims,
    ];
    [this.rates, this.spent, this.credits] = [0, 1, 2].map(() => new Float64Array(this.methods.length));
  }

  /** The index of the method that is owed most among those that are ready and not `busy`, or −1. */
  pick(busy: readonly number[]): number {
    const { methods, rates, credits } = this;
    const { evaluations } = this.#run;
    const ready = [...methods.keys()].filter((i) => methods[i].isReady);
    const free = ready.filter((i) => !busy.includes(i));
    if (free.length === 0) return -1;
    const weights = ready.map((i) => methods[i].exploration ?? 1);
    const allWeights = weights.reduce((sum, weight) => sum + weight);
    const allRates = ready.reduce((sum, i) => sum + rates[i], 0);
    const idle = evaluations - this.gainedAt;
    const earned =
      allRates > 0 ? (1 - EXPLORATION) / (1 + idle / (MEMORY.least + PATIENCE * evaluations)) : 0;
    // What the ready ones have overdrawn is dealt out anew.
    let debt = -ready.reduce((sum, i) => sum + credits[i], 0);
    for (const i of ready) {
      const certain = debt * (methods[i].share ?? 0);
      credits[i] += certain;
      debt -= certain;
    }
    ready.forEach(
      (i, at) =>
        (credits[i] +=
          debt * (((1 - earned) * weights[at]) / allWeights + (earned && (earned * rates[i]) / allRates))),
    );
    return free.reduce((best, i) => (credits[i] > credits[best] ? i : best));
  }

  /** Accounts for a generation of that method. */
  review(method: number, gain: number, evaluations: number): void {
    const { rates, spent, credits } = this;
    const cost = Math.max(LEAST_COST, evaluations);
    spent[method] += cost;
    credits[method] -= cost;
    const memory = Math.min(spent[method], Math.max(MEMORY.least, MEMORY.share * spent[method]));
    rates[method] += Math.min(1, cost / memory) * (gain / cost - rates[method]);
    if (gain > 0) this.gainedAt = this.#run.evaluations;
  }
}
