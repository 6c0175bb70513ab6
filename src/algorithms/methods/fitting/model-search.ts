import { power } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';
import { eliminate, planElimination } from './elimination.js';
import { ModelAnnealer } from './model-annealer.js';
import type { SumModel } from './sum-model.js';

/** One stretch takes about 30 ms, so that Stop is heard. */
const STRETCH_WORK = 6e6;
/** A model is solved outright if that needs tables no wider and no larger than this; otherwise narrower ones solve parts of it. */
const WHOLE = { width: 16, size: 4e6 };
const PART_WIDTH = 8;
/** Planning and filling tables, in the annealer's unit of work. */
const WORK_A_LINK = 150;
const WORK_AN_ENTRY = 6;
/** Temperatures, as shares of a flip's mean effect at a local optimum. */
const HOT = 0.5;
const COLD = 0.07;
/** Each round anneals this many times as long as the last. */
const FIRST_PASSES = 50;
const GROWTH = 1.5;
/** Solving parts goes on until this many have gained nothing. */
const FRUITLESS_PARTS = 3;

/** Looks for a `SumModel`'s optimum, a stretch at a time: rounds of annealing, each polished by solving parts exactly. */
export class ModelSearch {
  readonly best: { cost: number; flips: Uint8Array };
  isSolved = false;
  work = 0;
  /** How many rounds have ended at the best cost. */
  repeats = 0;
  private readonly roundBest: { cost: number; flips: Uint8Array };
  private readonly flips: Uint8Array;
  private rounds = 0;
  private pass = 0;
  private fruitless = 0;
  private scale = 0;
  private version = -1;
  readonly #model: SumModel;
  readonly #random: Random;
  #annealer?: { version: number; annealer: ModelAnnealer };

  constructor(model: SumModel, random: Random) {
    this.#model = model;
    this.#random = random;
    this.flips = new Uint8Array(model.bits);
    this.best = { cost: 0, flips: new Uint8Array(model.bits) };
    this.roundBest = { cost: Infinity, flips: new Uint8Array(model.bits) };
  }

  /** Returns after a stretch of work, or sooner with a better `best`. */
  advance(): void {
    const model = this.#model;
    const version = model.version;
    if (this.#annealer?.version !== version) this.#annealer = { version, annealer: new ModelAnnealer(model) };
    const { annealer } = this.#annealer;
    annealer.work = 0;
    if (this.version !== version) this.startOver(annealer);
    const before = this.best.cost;
    annealer.moveTo(this.flips);
    while (!this.isSolved && annealer.work < STRETCH_WORK && this.best.cost === before) {
      const passes = Math.round(FIRST_PASSES * power(GROWTH, this.rounds));
      // A round counts only what it finds after it has left where the last one ended.
      if (this.pass === passes >> 1) this.roundBest.cost = Infinity;
      if (this.pass < passes)
        annealer.pass(
          this.scale * HOT * power(COLD / HOT, this.pass++ / passes),
          this.#random,
          this.roundBest,
        );
      else if (this.fruitless < FRUITLESS_PARTS) this.solvePart(annealer);
      else this.endRound();
    }
    this.flips.set(annealer.flips);
    this.work += annealer.work;
  }

  /** The model is new, or has changed. */
  private startOver(annealer: ModelAnnealer): void {
    const { best } = this;
    this.version = this.#model.version;
    this.pass = this.fruitless = this.repeats = 0;
    this.roundBest.cost = Infinity;
    const plan = planElimination(this.#model, WHOLE.width, this.#random);
    this.isSolved = plan.isWhole && plan.size <= WHOLE.size;
    if (this.isSolved) eliminate(this.#model, plan, best.flips);
    annealer.moveTo(best.flips);
    best.cost = annealer.cost;
    this.scale = annealer.scale;
  }

  private solvePart(annealer: ModelAnnealer): void {
    const model = this.#model;
    const { roundBest } = this;
    const plan = planElimination(model, PART_WIDTH, this.#random);
    eliminate(model, plan, roundBest.flips);
    annealer.moveTo(roundBest.flips);
    annealer.work +=
      WORK_AN_ENTRY * plan.size + WORK_A_LINK * model.partners.reduce((sum, { length }) => sum + length, 0);
    this.fruitless = this.isBelow(annealer.cost, roundBest.cost) ? 0 : this.fruitless + 1;
    roundBest.cost = annealer.cost;
  }

  private endRound(): void {
    const { best, roundBest } = this;
    if (this.isBelow(roundBest.cost, best.cost)) {
      best.cost = roundBest.cost;
      best.flips.set(roundBest.flips);
      this.repeats = 0;
    }
    if (!this.isBelow(best.cost, roundBest.cost)) this.repeats++;
    roundBest.cost = Infinity;
    this.pass = this.fruitless = 0;
    this.rounds++;
  }

  private isBelow(cost: number, other: number): boolean {
    return cost < other - 1e-7 * this.scale;
  }
}
