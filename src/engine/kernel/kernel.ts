import { Population } from '../population.js';
import type { Random } from '../random.js';
import { KERNEL_BINARY } from './binary.js';

const BLOCK = 16;
const PAGE = 65_536;
const GENERATOR_WORDS = 18;
/** Strings of one term are summed in signed bytes. */
const MAX_TERM_STRINGS = 127;

/** The order of the record that assembly/update.ts reads. */
const enum Field {
  minusWeightSum,
  rate,
  lower,
  upper,
  pathDecay,
  pathGain,
  gateLevel,
  count,
}

type Pass = (padded: number, p: number, thresholds: number, terms: number, end: number, rule: number) => void;
interface KernelExports {
  sample(...layout: number[]): void;
  refreshThresholds(from: number, to: number, probabilities: number, thresholds: number): void;
  step: Pass;
  cumulate: Pass;
  gatedStep: Pass;
  cumulateAndStep: Pass;
}

let compiled: WebAssembly.Module | undefined;

/** A probability vector in WebAssembly memory, with the SIMD loops that sample and move it. */
export class Kernel {
  /** After writing to it, call `refresh`. */
  readonly probabilities: Float64Array;
  /** Each bit's path s, and α γ p (1 − p) as its gate last saw it; both are empty without paths. */
  readonly paths: Float64Array;
  readonly gateThresholds: Float64Array;
  /** The strings last drawn; the next draw overwrites them. */
  readonly population: Population;
  readonly generator: Uint32Array;

  private readonly wasm: KernelExports;
  private readonly padded: number;
  private readonly at: Record<
    'p' | 'thresholds' | 'samples' | 'generator' | 'undecided' | 'terms' | 'rule',
    number
  >;
  private readonly rule: Float64Array;
  private readonly terms: DataView;
  private termsLength = 0;

  constructor(
    private readonly bits: number,
    populationSize: number,
    withPaths: boolean,
    random: Random,
  ) {
    const padded = (this.padded = Math.ceil(bits / BLOCK) * BLOCK);
    let size = 0;
    const reserve = (bytes: number): number =>
      (size += Math.ceil(bytes / 64) * 64) - Math.ceil(bytes / 64) * 64;
    const at = (this.at = {
      rule: reserve(16 * Field.count),
      generator: reserve(4 * GENERATOR_WORDS),
      terms: reserve(20 * populationSize),
      undecided: reserve(padded / 4 + 4),
      thresholds: reserve(padded),
      p: reserve(8 * padded * (withPaths ? 3 : 1)),
      samples: reserve(padded * populationSize),
    });

    const memory = new WebAssembly.Memory({ initial: Math.ceil(size / PAGE) });
    compiled ??= new WebAssembly.Module(KERNEL_BINARY);
    this.wasm = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as KernelExports;

    const { buffer } = memory;
    const doubles = (array: number): Float64Array =>
      array === 0 || withPaths
        ? new Float64Array(buffer, at.p + 8 * padded * array, bits)
        : new Float64Array(0);
    this.probabilities = doubles(0);
    this.paths = doubles(1);
    this.gateThresholds = doubles(2);
    this.population = new Population(
      new Uint8Array(buffer, at.samples, padded * populationSize),
      bits,
      padded,
    );
    this.rule = new Float64Array(buffer, at.rule, 2 * Field.count);
    this.terms = new DataView(buffer, at.terms);
    this.generator = new Uint32Array(buffer, at.generator, GENERATOR_WORDS);
    for (let word = 0; word < GENERATOR_WORDS; word++) this.generator[word] = random.uint32();
  }

  /** Makes the sampler follow probabilities that were written directly. */
  refresh(from = 0, to = this.bits): void {
    this.wasm.refreshThresholds(from - (from % BLOCK), to, this.at.p, this.at.thresholds);
  }

  /** After a snapshot has been put back. */
  restored(): void {
    this.refresh();
  }

  sample(): void {
    const { at } = this;
    this.wasm.sample(
      this.population.size,
      this.bits,
      this.padded,
      at.p,
      at.thresholds,
      at.samples,
      at.generator,
      at.undecided,
    );
  }

  setStep(rate: number, margin: number): void {
    this.set(Field.rate, rate);
    this.set(Field.lower, margin);
    this.set(Field.upper, 1 - margin);
  }

  /** s ← decay · s + gain · d, and a gate is open where s² > level · p (1 − p). */
  setPath(decay: number, gain: number, level: number): void {
    this.set(Field.pathDecay, decay);
    this.set(Field.pathGain, gain);
    this.set(Field.gateLevel, level);
  }

  /** Sets d = Σ weights[k] (strings[order[k]] − p). Ranks of equal or opposite weight become one term. */
  setDirection(order: Int32Array, weights: Float64Array, weightSum: number): void {
    const { terms, padded } = this;
    const { samples } = this.at;
    let length = 0;
    for (let first = 0, last = weights.length - 1; first <= last;) {
      const weight = weights[first];
      if (weight === 0) {
        first++;
        continue;
      }
      const head = length;
      let added = 0;
      let subtracted = 0;
      length += 16;
      for (; first <= last && weights[first] === weight && added < MAX_TERM_STRINGS; added++, length += 4) {
        terms.setUint32(length, samples + order[first++] * padded, true);
      }
      for (
        ;
        first <= last && weights[last] === -weight && subtracted < MAX_TERM_STRINGS;
        subtracted++, length += 4
      ) {
        terms.setUint32(length, samples + order[last--] * padded, true);
      }
      terms.setFloat64(head, weight, true);
      terms.setUint32(head + 8, added, true);
      terms.setUint32(head + 12, subtracted, true);
    }
    this.termsLength = length;
    this.set(Field.minusWeightSum, -weightSum);
  }

  step(): void {
    this.run(this.wasm.step);
  }

  cumulate(): void {
    this.run(this.wasm.cumulate);
  }

  gatedStep(): void {
    this.run(this.wasm.gatedStep);
  }

  cumulateAndStep(): void {
    this.run(this.wasm.cumulateAndStep);
  }

  private run(pass: Pass): void {
    const { at } = this;
    pass(this.padded, at.p, at.thresholds, at.terms, at.terms + this.termsLength, at.rule);
  }

  private set(field: Field, value: number): void {
    this.rule[2 * field] = this.rule[2 * field + 1] = value;
  }
}
