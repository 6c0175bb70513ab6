import type { Field } from '../space/field.js';
import type { Holding } from '../space/holding.js';
import { Population } from '../space/population.js';
import { SearchSpace } from '../space/search-space.js';
import type { CompleteAlgorithm, Placing } from './algorithm.js';
import type { Archive } from './archive/archive.js';
import type { Shown } from './kernel/kernel.js';
import { teach } from './lesson.js';
import type { Bands, Interactions, Model } from './model.js';
import type { ResolvedOptions } from './options.js';
import type { Amounts, Lesson, Points } from './ranking.js';

/** Runs an algorithm on the smaller problem of what is free, and fills in the held values around all that it gives. */
export class Held implements CompleteAlgorithm {
  /** The algorithm's own holds strings of the smaller problem, so the run cannot share it. */
  readonly archive = undefined;
  /** The run's archive, of whole strings. What it learns of noise is passed on to the algorithm's own. */
  runArchive?: Archive;
  private strings: Population;
  private readonly freeSpace?: SearchSpace;
  private readonly interactions = new WeakMap<Interactions, Interactions>();

  constructor(
    readonly inner: CompleteAlgorithm,
    readonly holding: Holding,
  ) {
    const { free, string } = holding;
    this.strings = new Population(new Uint8Array(), string.length);
    this.freeSpace = free.variables && new SearchSpace(free.variables);
  }

  get stateVersion(): number {
    return this.inner.stateVersion;
  }

  get isExhausted(): boolean | undefined {
    return this.inner.isExhausted;
  }

  get incumbent(): Uint8Array | undefined {
    const { incumbent } = this.informed();
    return incumbent && this.holding.fill(incumbent);
  }

  ask(): Population {
    return this.filled(this.informed().ask());
  }

  askAhead(): Population | undefined {
    const free = this.informed().askAhead?.();
    return free && this.filled(free);
  }

  private filled({ bytes: free, stride, size }: Population): Population {
    const { places, string } = this.holding;
    const bits = string.length;
    if (this.strings.bytes.length < size * bits) {
      this.strings = new Population(new Uint8Array(size * bits), bits);
      for (let j = 0; j < size; j++) this.strings.at(j).set(string);
    }
    const { bytes } = this.strings;
    for (let j = 0; j < size; j++)
      for (let i = 0, from = j * stride, to = j * bits; i < places.length; i++)
        bytes[to + places[i]] = free[from + i];
    this.strings.size = size;
    return this.strings;
  }

  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts, points?: Points): void {
    this.informed().tell(costs, violations, amounts, points);
  }

  /** The solutions must have the held values. */
  adopt(population: Population, costs: Float64Array, violations: Float64Array, points?: Points): void {
    this.informed().adopt?.(this.shrunk(population), costs, violations, points);
  }

  learn(lesson: Lesson): void {
    teach(this.informed(), { ...lesson, population: this.shrunk(lesson.population) });
  }

  steer(options: ResolvedOptions, probabilities?: Placing): void {
    if (typeof probabilities !== 'object') return this.inner.steer?.(options, probabilities);
    const free = Array.from(this.holding.places, (bit, i) => [i, probabilities[bit]]);
    this.inner.steer?.(options, Object.fromEntries(free.filter(([, p]) => p !== undefined)));
  }

  expectNoise(): void {
    this.informed().expectNoise?.();
  }

  hasConverged(): boolean {
    return this.inner.hasConverged();
  }

  save(): unknown {
    return this.inner.save();
  }

  restore(saved: unknown): void {
    this.inner.restore(saved);
  }

  model(): Model {
    return this.widen(this.inner.model());
  }

  finalModel(): Model | undefined {
    const { inner, holding } = this;
    const best = this.runArchive?.best;
    // The run may have stopped before the algorithm was told of its best.
    if (best?.exists) {
      const string = new Population(holding.shrink(best.string), holding.free.bits);
      inner.archive?.add(string, 0, best.cost, best.violation, NaN);
    }
    const model = inner.finalModel?.();
    return model && this.widen(model);
  }

  private shrunk(population: Population): Population {
    const { bits } = this.holding.free;
    const free = new Population(new Uint8Array(population.size * bits), bits);
    for (let j = 0; j < free.size; j++) free.at(j).set(this.holding.shrink(population.at(j)));
    return free;
  }

  private informed(): CompleteAlgorithm {
    const { inner, runArchive } = this;
    if (runArchive) inner.archive?.learnFrom(runArchive, (string) => this.holding.shrink(string));
    return inner;
  }

  private widen(model: Model & Shown): Model & Shown {
    const { holding } = this;
    const { probabilities, chances, gate, bands, interactions, likeliest } = model;
    const wide = { ...model, probabilities: this.byBit(probabilities, Float64Array.from(holding.string)) };
    if (likeliest) wide.likeliest = () => holding.fill(likeliest());
    if (interactions) wide.interactions = this.widenInteractions(interactions);
    const { space } = holding;
    if (!space || space.isBinary) {
      const blank = (value: number): Float64Array => new Float64Array(holding.string.length).fill(value);
      if (gate)
        wide.gate = {
          paths: this.byBit(gate.paths, blank(0)),
          thresholds: this.byBit(gate.thresholds, blank(1)),
        };
      return wide;
    }

    const genes = new Float64Array(space.genes);
    const held = new Float64Array(space.cells);
    space.read(holding.fit(holding.string), genes);
    space.tally(genes, held);
    const blank = (value: number): Float64Array => new Float64Array(space.cells).fill(value);
    if (chances || this.freeSpace?.isBinary)
      wide.chances = this.byCell(chances ?? probabilities, held, (p) => 1 - p);
    if (gate)
      wide.gate = {
        paths: this.byCell(gate.paths, blank(0), (path) => -path),
        thresholds: this.byCell(gate.thresholds, blank(1), (threshold) => threshold),
      };
    if (bands) wide.bands = this.widenBands(bands, space, space.normalised(genes));
    return wide;
  }

  private byBit(free: Float64Array, whole: Float64Array): Float64Array {
    this.holding.places.forEach((bit, i) => (whole[bit] = free[i]));
    return whole;
  }

  /** Where only plain bits are free, `free` is by bit, and `ofZero` gives the cell of a bit's value 0 from that of 1. */
  private byCell(free: Float64Array, whole: Float64Array, ofZero: (ofOne: number) => number): Float64Array {
    const { freeFields, isHeld } = this.holding;
    const { fields, isBinary } = this.freeSpace as SearchSpace;
    freeFields.forEach(({ cell, cells, from, members }, f) => {
      const field = fields[f];
      let next = isBinary ? field.from : field.cell;
      if (!isBinary || field.isPlainBits) {
        for (let c = 0; c < cells; c++) if (!members || !isHeld[from + c]) whole[cell + c] = free[next++];
      } else if (field.bits === 1) whole.set([ofZero(free[next]), free[next]], cell);
    });
    return whole;
  }

  private widenBands(bands: Bands, { binned }: SearchSpace, genes: Float64Array): Bands {
    const free = this.holding.freeFields.filter(({ scale }) => scale.isBinned);
    const places = new Map<Field, number>(free.map((field, i) => [field, i]));
    const each = (values: Float64Array, ifHeld: (field: Field) => number): Float64Array =>
      Float64Array.from(binned, (field) => values[places.get(field) ?? -1] ?? ifHeld(field));
    const means = each(bands.means, ({ scale, gene }) => scale.positionOf(genes[gene] + 0.5));
    return { ...bands, means, deviations: each(bands.deviations, () => 0) };
  }

  private widenInteractions(free: Interactions): Interactions {
    const { places } = this.holding;
    const whole = this.interactions.get(free) ?? {
      ...free,
      pairs: free.pairs.map(([i, j, strength]) => [places[i], places[j], strength]),
      idle: free.idle?.map((bit) => places[bit]),
    };
    this.interactions.set(free, whole);
    return whole;
  }
}
