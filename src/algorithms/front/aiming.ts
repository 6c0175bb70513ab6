import type { Point } from '../../space/objectives.js';
import { Population, unpackBits } from '../../space/population.js';
import { Auto } from '../auto/auto.js';
import { Lazy } from '../methods/lazy.js';
import type { Interactions } from '../model.js';
import { type MethodName, METHODS } from '../options.js';
import { bestFor, drawWeights, weighted } from './directions.js';
import type { FrontMethod, FrontRun, Result } from './front-method.js';

/** A round with drawn weights has this many evaluations a gene, or this share of the run so far. */
const ROUND = { each: 4, share: 0.1 };
/** Below this many evaluations a gene, such a round has time only to climb and walk. */
const SHORT_ROUND = 100;
/** One that aims at an end plans for this many a gene, or this share of the budget. */
const END = { each: 20, share: 0.2 };
/** While it learns a model of the whole function, it gets this many times its share. */
const STUDYING = 10;
/** The middle of a front holds most of its hypervolume, so weighted sums get this many times the share of an end. */
const MIDDLE = 3;

/** Runs `auto` on one objective, or in rounds on weighted sums of them all. */
export class Aiming implements FrontMethod {
  readonly phase = 'aiming';
  /** The evaluations that its search plans for, and those that it has had. */
  private length = 0;
  private spent = 0;
  private rounds = 0;
  private factors: Point = [];
  private readonly auto: Lazy<Auto>;
  readonly #run: FrontRun;
  readonly #objective?: number;

  constructor(run: FrontRun, objective?: number) {
    this.#run = run;
    this.#objective = objective;
    const { setting, options, random } = run;
    const methodsOf = (length: number): readonly MethodName[] =>
      objective === undefined && length < SHORT_ROUND * run.space.genes
        ? ['climbing', 'walking']
        : METHODS.filter((name) => name !== 'modelling');
    // The run measures the front again, so a first score will do here.
    const plain = { ...setting, noisy: false };
    const make = (): Auto =>
      new Auto(plain, {
        methods: methodsOf(this.length),
        ...options,
        maxEvaluations: this.length,
        seed: random.uint32(),
      });
    this.auto = new Lazy(make, random);
  }

  /** Until a solution is feasible, all would do the same. */
  get isReady(): boolean {
    const { front, focus } = this.#run;
    return front.members.length === 0 ? this.#objective === 0 : !focus || this.#objective === undefined;
  }

  get exploration(): number {
    return this.auto.made?.isStudying ? STUDYING : this.#objective === undefined ? MIDDLE : 1;
  }

  get interactions(): Interactions | undefined {
    return this.auto.made?.interactions;
  }

  ask(): Population {
    if (!this.auto.made) this.begin();
    return this.auto.get().ask();
  }

  tell(_: Population, results: readonly Result[]): void {
    const auto = this.auto.get();
    auto.tell(
      Float64Array.from(results, ({ costs }) => (costs ? weighted(costs, this.factors) : 0)),
      Float64Array.from(results, ({ violation }) => violation),
      results.some(({ amounts }) => amounts) ? results.map(({ amounts }) => amounts) : undefined,
    );
    this.spent += results.length;
    if (this.#objective === undefined && this.spent >= this.length && !auto.isStudying) this.auto.drop();
  }

  private begin(): void {
    const [run, objective] = [this.#run, this.#objective];
    const { front, bits, space, evaluations, evaluationsLeft } = run;
    const round = Math.max(ROUND.each * space.genes, ROUND.share * evaluations);
    this.length = Math.ceil(
      objective === undefined ? round : Math.max(END.each * space.genes, END.share * evaluationsLeft),
    );
    this.spent = 0;
    this.factors =
      objective === undefined
        ? (run.focus ?? drawWeights(run).map((weight, k) => weight / run.widths[k]))
        : Array.from({ length: front.objectives }, (_, k) => Number(k === objective));
    // Every other round starts afresh, which gives blending members that are not kin.
    if (front.members.length === 0 || (objective === undefined && this.rounds++ % 2 === 0)) return;
    const { packed, costs } = bestFor(front, this.factors);
    const start = new Population(unpackBits(packed, new Uint8Array(bits)), bits);
    this.auto.get().adopt(start, Float64Array.of(weighted(costs, this.factors)), new Float64Array(1));
  }
}
