import { hashOfBits, unpackBits } from '../../space/bits.js';
import { Population } from '../../space/population.js';
import type { Setting } from '../algorithm.js';
import { REMEMBERED_EVALUATIONS } from '../archive/cache.js';
import { Shares } from '../archive/shares.js';
import { BuiltIn } from '../built-in.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import type { Amounts, Points } from '../ranking.js';
import { blankModel, valueSpaceOf } from '../values/value-kernel.js';
import type { Result } from './front-method.js';
import { FrontPlan } from './front-plan.js';
import { FrontState } from './front-state.js';

/** After this many generations in a row with nothing new, known strings are evaluated again. */
const MOST_IDLE = 100;
/** The picture is of this many members, spread along the front. */
const MOST_SHOWN = 32;

/** `auto` for several objectives. It runs the methods that its plan picks, and evaluates only what is new. */
export class FrontAuto extends BuiltIn {
  private readonly run: FrontState;
  private readonly plan: FrontPlan;
  /** The method's generation, its results so far, and the places in it of the strings that are being evaluated. */
  private strings = new Uint8Array(0);
  private results: Result[] = [];
  private places: number[] = [];

  constructor(setting: Setting, options: ResolvedOptions) {
    super();
    this.run = new FrontState(setting, options);
    this.plan = new FrontPlan(this.run);
  }

  get stateVersion(): number {
    return 1;
  }

  expectNoise(): void {
    this.run.isNoisy = true;
  }

  adopt(population: Population, _: Float64Array, violations: Float64Array, points: Points = []): void {
    for (let j = 0; j < population.size; j++)
      this.take(population, j, { costs: points[j], violation: violations[j], gain: 0 });
    this.run.rescale();
  }

  ask(): Population {
    const { run, plan } = this;
    const { bits, cache } = run;
    for (let idle = 0; ; idle++) {
      const asked = plan.method.ask();
      this.strings = new Uint8Array(asked.size * bits);
      [this.results, this.places] = [[], []];
      for (let j = 0; j < asked.size; j++) {
        this.strings.set(asked.at(j), j * bits);
        const entry = idle < MOST_IDLE ? cache.find(hashOfBits(asked, j)) : -1;
        const known = entry < 0 ? undefined : run.recall(entry);
        if (known) this.results[j] = known;
        else this.places.push(j);
      }
      if (this.places.length === 0) {
        this.endGeneration();
        continue;
      }
      const batch = new Population(new Uint8Array(this.places.length * bits), bits);
      this.places.forEach((place, j) => batch.at(j).set(asked.at(place)));
      return batch;
    }
  }

  tell(_: Float64Array, violations: Float64Array, amounts?: Amounts, points: Points = []): void {
    const population = new Population(this.strings, this.run.bits);
    this.places.forEach((place, j) => {
      this.results[place] = { costs: points[j], violation: violations[j], amounts: amounts?.[j], gain: 0 };
      this.take(population, place, this.results[place], true);
    });
    this.endGeneration();
  }

  model(): Model {
    const { bits, front, setting, options } = this.run;
    const space = valueSpaceOf(setting.variables);
    const cycle = { phase: this.plan.method.phase, restarts: 0 };
    const count = Math.min(MOST_SHOWN, front.members.length);
    if (count === 0) return { ...blankModel(bits, space, options.initial), cycle };
    const shares = new Shares(bits, space);
    const one = new Population(new Uint8Array(bits), bits);
    for (let i = 0; i < count; i++) {
      unpackBits(front.members[Math.floor(((i + 0.5) * front.members.length) / count)].packed, one.bytes);
      shares.offer(one, 0, 0, 0, hashOfBits(one, 0));
    }
    return { ...shares.model(true), cycle };
  }

  private take(population: Population, index: number, result: Result, isMethods = false): void {
    const { run, plan } = this;
    run.add(population, index, hashOfBits(population, index), result);
    for (const method of plan.methods)
      if (!isMethods || method !== plan.method) method.observe?.(population, index, result);
  }

  private endGeneration(): void {
    const { run, plan, results } = this;
    run.rescale();
    plan.method.tell(new Population(this.strings, run.bits), results);
    plan.endGeneration(
      results.reduce((sum, { gain }) => sum + gain, 0),
      this.places.length,
    );
    if (run.cache.isWhole && run.evaluations >= REMEMBERED_EVALUATIONS) run.cache.forget();
  }
}
