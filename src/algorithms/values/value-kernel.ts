import type { Part } from '../../space/models/part.js';
import { Position } from '../../space/models/positions.js';
import { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import { SearchSpace } from '../../space/search-space.js';
import type { PlacedVariable } from '../../space/variables.js';
import { Kernel, type Learner, type Shown, STEP } from '../kernel/kernel.js';
import type { Model } from '../model.js';
import { GuardedUpdate } from './guarded-update.js';

/** The numbers of a problem share this effort to show their bits, but each gets the least. */
const EFFORT = { shared: 4096, least: 32 };

/** The parts of a space's model, and their totals. */
export function layOut({ fields }: SearchSpace): { parts: Part[]; units: number; decisions: number } {
  let [units, decisions] = [0, 0];
  const parts = fields.map((field) => {
    const part = field.createModel(units);
    units += part.units;
    decisions += part.decisions;
    return part;
  });
  return { parts, units, decisions };
}

/** Only where the variables are more than free bits. */
export function valueSpaceOf(variables?: readonly PlacedVariable[]): SearchSpace | undefined {
  const space = variables && SearchSpace.of(variables);
  return space?.isBinary ? undefined : space;
}

/** The model of a space's values, or without one, of plain bits. */
export function createLearner(
  bits: number,
  space: SearchSpace | undefined,
  ...rest: [populationSize: number, withPaths: boolean, random: Random]
): Learner {
  return space ? new ValueKernel(space, ...rest) : new Kernel(bits, ...rest);
}

/** The kernel's update over the chances of values. It draws valid solutions itself, and hands the kernel their indicators. */
export class ValueKernel implements Learner {
  readonly population: Population;
  private readonly kernel: Kernel;
  private readonly random: Random;
  private margin = 0;
  private readonly guarded?: GuardedUpdate;
  readonly #space: SearchSpace;
  readonly #parts: Part[];
  readonly #genes: Float64Array;
  readonly #decisions: number;

  constructor(space: SearchSpace, populationSize: number, withPaths: boolean, random: Random) {
    const { parts, units, decisions } = layOut(space);
    this.#space = space;
    this.#parts = parts;
    this.#decisions = decisions;
    this.#genes = new Float64Array(space.genes);
    this.population = new Population(new Uint8Array(space.bits * populationSize), space.bits);
    this.kernel = new Kernel(units, populationSize, withPaths, random);
    this.random = new Random(random.uint32(), random.uint32());
    if (space.fields.some(({ guard }) => guard)) this.guarded = new GuardedUpdate(space, parts, units);
  }

  /** Version 1 drew the bits of the variables. */
  get stateVersion(): number {
    return 2;
  }

  /** By unit. */
  get probabilities(): Float64Array {
    return this.kernel.probabilities;
  }

  get decisions(): number {
    return this.#decisions;
  }

  start(initial: number | readonly number[]): void {
    this.kernel.start(0);
    for (const part of this.#parts) {
      const { from, bits } = part.field;
      const own =
        typeof initial === 'number' ? new Array(bits).fill(initial) : initial.slice(from, from + bits);
      part.start(this.probabilities, own.every((p) => p === 0.5) ? undefined : own);
    }
    if (!this.guarded) return;
    this.guarded.clear();
    // The blanks of a known solution say nothing of a branch that it lacks.
    for (const part of this.idleParts()) part.start(this.probabilities);
  }

  /** Those that do not apply in the likeliest solution. */
  private idleParts(): Set<Part> {
    const { fields } = this.#space;
    this.#parts.forEach((part, f) => fields[f].isSelector && part.likeliest(this.probabilities, this.#genes));
    return new Set(this.#parts.filter((_, f) => !fields[f].appliesIn(this.#genes)));
  }

  get hasGuards(): boolean {
    return this.guarded !== undefined;
  }

  /** Whether every unit that is in use lies within `distance` of 0 or 1. */
  isAbsorbed(distance: number): boolean {
    const idle = this.idleParts();
    const isNear = (p: number): boolean => Math.min(p, 1 - p) <= distance;
    return this.#parts.every(
      (part) =>
        idle.has(part) || this.probabilities.subarray(part.first, part.first + part.units).every(isNear),
    );
  }

  sample(): void {
    const { probabilities, population, random, guarded } = this;
    const { fields } = this.#space;
    const [parts, genes] = [this.#parts, this.#genes];
    const { bytes: marks, stride } = this.kernel.population;
    marks.fill(0);
    for (let i = 0; i < parts.length; i++) parts[i].prepare?.(probabilities);
    for (let j = 0; j < population.size; j++) {
      for (let i = 0; i < parts.length; i++)
        if (!guarded || fields[i].appliesIn(genes))
          parts[i].draw(probabilities, random, genes, marks, j * stride);
      this.#space.write(genes, population.bytes, j * population.stride);
    }
  }

  /** The margin of a value depends on how many there are, so the parts keep it. */
  setStep(rate: number, margin: number): void {
    this.margin = margin;
    this.kernel.setStep(rate, 0);
    if (this.guarded) this.guarded.rate = rate;
  }

  setPath(decay: number, gain: number, level: number): void {
    this.kernel.setPath(decay, gain, level);
    if (this.guarded) this.guarded.path = { decay, gain, level };
  }

  update(mode: number, order: Int32Array, weights: Float64Array, weightSum: number): void {
    const { guarded, kernel, probabilities } = this;
    guarded?.prepare(
      mode,
      probabilities,
      { strings: this.population, marks: kernel.population },
      order,
      weights,
    );
    kernel.update(mode, order, weights, weightSum);
    guarded?.apply(probabilities);
    if (mode & STEP) this.settle();
  }

  settle(): void {
    for (const part of this.#parts) part.settle(this.probabilities, this.margin);
  }

  moveTo(unit: number, probability: number): void {
    this.kernel.moveTo(unit, probability);
    this.settle();
  }

  mutate(rate: number, shift: number, random: Random): void {
    let next = random.gap(rate);
    for (const part of this.#parts) {
      const isHit = next < part.decisions;
      for (; next < part.decisions; next += 1 + random.gap(rate))
        part.mutate(this.probabilities, next, shift, random);
      if (isHit) part.settle(this.probabilities, this.margin);
      next -= part.decisions;
    }
  }

  openDecisions(): number {
    const idle = this.guarded && this.idleParts();
    return this.#parts.reduce((sum, part) => sum + (idle?.has(part) ? 0 : part.open(this.probabilities)), 0);
  }

  show(): Shown {
    const { bits, cells } = this.#space;
    const marginals = { chances: new Float64Array(cells), probabilities: new Float64Array(bits) };
    const numbers = this.#parts.filter((part) => part instanceof Position).length;
    const effort = Math.max(EFFORT.least, Math.floor(EFFORT.shared / numbers));
    const request = { ...marginals, effort };
    for (const part of this.#parts) part.show(this.probabilities, request);
    if (this.#space.hasPortions) this.showPortions(marginals.chances);
    if (this.guarded) this.showGuarded(marginals.chances);
    // Sums can be a rounding out.
    for (const shares of Object.values(marginals))
      for (let i = 0; i < shares.length; i++) shares[i] = Math.min(1, Math.max(0, shares[i]));
    const gate =
      !this.guarded && this.#parts.every((part) => part.unitsAreCells) ? this.kernel.show().gate : undefined;
    return { ...marginals, gate, likeliest: () => this.likeliest() };
  }

  /** The model holds the chances of a field given that it applies. */
  private showGuarded(chances: Float64Array): void {
    for (const field of this.#space.fields) {
      const share = field.chanceOfApplying(chances);
      for (let cell = field.cell; cell < field.cell + field.cells; cell++) chances[cell] *= share;
    }
  }

  /** The value of a portion depends on the others, so its chances are counted over draws. */
  private showPortions(chances: Float64Array): void {
    const space = this.#space;
    const portions = space.fields.filter(({ isPortion }) => isPortion);
    const parts = this.#parts.filter((_, f) => space.fields[f].isPortion);
    const draws = Math.max(EFFORT.least, Math.floor(EFFORT.shared / (4 * portions.length)));
    const [random, marks] = [new Random(0), new Uint8Array(this.probabilities.length)];
    for (const { cell, cells } of portions) chances.fill(0, cell, cell + cells);
    for (let draw = 0; draw < draws; draw++) {
      for (const part of parts) part.draw(this.probabilities, random, this.#genes, marks, 0);
      const genes = space.normalised(this.#genes);
      for (const field of portions) field.tally(genes, chances, 1 / draws, 0);
    }
  }

  private likeliest(): Uint8Array {
    const string = new Uint8Array(this.#space.bits);
    for (const part of this.#parts) part.likeliest(this.probabilities, this.#genes);
    this.#space.write(this.#genes, string);
    return string;
  }
}

/** The picture of a search that has not begun. */
export function blankModel(
  bits: number,
  space: SearchSpace | undefined,
  initial: number | readonly number[],
): Model {
  const learner = createLearner(bits, space, 1, false, new Random(0));
  learner.start(initial);
  return { ...learner.show(), margin: 0, drift: 0 };
}
