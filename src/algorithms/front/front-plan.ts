import { Aiming } from './aiming.js';
import type { FrontMethod, FrontRun } from './front-method.js';
import { Stepping } from './stepping.js';

/** A method's gains are averaged over about this share of what it has spent. */
const MEMORY = { share: 0.2, least: 20 };
/** This share of the evaluations is spread evenly, whatever the methods have gained. */
const EXPLORATION = 0.2;

/** Shares the evaluations among the methods by what each has lately gained for one. */
export class FrontPlan {
  readonly methods: FrontMethod[];
  private turn = 0;
  private readonly rates: Float64Array;
  private readonly spent: Float64Array;
  /** The evaluations that each is owed. */
  private readonly credits: Float64Array;

  constructor(run: FrontRun) {
    const axes = Array.from({ length: run.front.objectives }, (_, k) => k);
    const aims = [axes.map(() => 1), ...axes.map((axis) => axes.map((k) => (k === axis ? 1 : 0.01)))];
    this.methods = [...aims.map((weights) => new Aiming(run, weights)), new Stepping(run)];
    [this.rates, this.spent, this.credits] = [0, 1, 2].map(() => new Float64Array(this.methods.length));
  }

  get method(): FrontMethod {
    return this.methods[this.turn];
  }

  /** Accounts for a generation, and passes the turn to the method that is owed most. */
  endGeneration(gain: number, evaluations: number): void {
    const { rates, spent, credits, turn } = this;
    const cost = Math.max(1, evaluations);
    spent[turn] += cost;
    const memory = Math.min(spent[turn], Math.max(MEMORY.least, MEMORY.share * spent[turn]));
    rates[turn] += Math.min(1, cost / memory) * (gain / cost - rates[turn]);
    credits[turn] -= cost;
    const ready = this.methods.flatMap((method, i) => (method.isReady ? [i] : []));
    const total = ready.reduce((sum, i) => sum + rates[i], 0);
    for (const i of ready)
      credits[i] +=
        cost *
        (total > 0 ? EXPLORATION / ready.length + ((1 - EXPLORATION) * rates[i]) / total : 1 / ready.length);
    this.turn = ready.reduce((best, i) => (credits[i] > credits[best] ? i : best));
  }
}
