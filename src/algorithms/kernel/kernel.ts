import { restoreFields, saveFields } from '../../space/fields.js';
import { log1p } from '../../space/math.js';
import { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import { fillInitial } from '../algorithm.js';
import type { Model } from '../model.js';
import {
  GAP_SCALE,
  GATE_LEVEL,
  LOWER,
  PATH_DECAY,
  PATH_GAIN,
  RATE,
  RULE_BYTES,
  STALE,
  STEP,
  UNDECIDED_BYTES,
  UPPER,
} from './assembly/protocol.js';
import { KERNEL_BINARY } from './binary.js';

export { CUMULATE, GATE, STEP } from './assembly/protocol.js';

const BLOCK = 16;
const CACHE_LINE = 64;
const PAGE = 65_536;
const GENERATOR_WORDS = 18;
/** Strings of one term are summed in signed bytes. */
const MAX_TERM_STRINGS = 127;

interface KernelExports {
  sample(): void;
  update(mode: number, termsLength: number, weightSum: number): void;
}

let compiled: WebAssembly.Module | undefined;

function allocate(pages: number): WebAssembly.Memory {
  try {
    // Without a maximum, V8 reserves 4 GB of addresses to grow into.
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch (cause) {
    throw new Error(
      'The search could not allocate its WebAssembly memory. Under ulimit -v, a program that calls optimize needs node --disable-wasm-trap-handler.',
      { cause },
    );
  }
}

/** A learner's share of the model. */
export interface Shown extends Pick<Model, 'probabilities' | 'chances' | 'gate'> {
  /** The likeliest solution, where it is not each bit's likelier value. */
  likeliest?(): Uint8Array;
}

/** What the algorithms need of a probability model, whether of bits or of values. */
export type Learner = Pick<
  Kernel,
  | 'stateVersion'
  | 'probabilities'
  | 'population'
  | 'decisions'
  | 'start'
  | 'settle'
  | 'moveTo'
  | 'sample'
  | 'setStep'
  | 'setPath'
  | 'update'
  | 'mutate'
  | 'openDecisions'
  | 'show'
>;

/** A probability vector in WebAssembly memory, with the SIMD loops that sample and move it. */
export class Kernel {
  /** Change them through `start` and `place`. */
  readonly probabilities: Float64Array;
  /** Each bit's path s, and α γ p (1 − p) as its gate last saw it; both are empty without paths. */
  readonly paths: Float64Array;
  readonly gateThresholds: Float64Array;
  /** The strings last drawn; the next draw overwrites them. */
  readonly population: Population;

  /** The generator, the blocks' states, and all the doubles. Even the lanes that pad the last block decide whether it rests. */
  private readonly memory: Uint8Array;
  private readonly wasm: KernelExports;
  private readonly samplesAt: number;
  private readonly states: Uint8Array;
  private readonly rule: Float64Array;
  private readonly terms: DataView;
  private margin = 0;
  private hasStepped = false;

  constructor(bits: number, populationSize: number, withPaths: boolean, random: Pick<Random, 'uint32'>) {
    const padded = Math.ceil(bits / BLOCK) * BLOCK;
    let size = 0;
    const reserve = (bytes: number): number => {
      const address = size;
      size += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
      return address;
    };
    const at = {
      rule: reserve(RULE_BYTES),
      terms: reserve(20 * populationSize),
      openBlocks: reserve(padded / 4 + 4),
      undecided: reserve(UNDECIDED_BYTES + padded / 2 + 8),
      generator: reserve(4 * GENERATOR_WORDS),
      states: reserve(padded / BLOCK),
      thresholds: reserve(padded),
      probabilities: reserve(8 * padded * (withPaths ? 3 : 1)),
      samples: reserve(padded * populationSize),
    };

    const memory = allocate(Math.ceil(size / PAGE));
    const host = { ...at, bits, padded, populationSize };
    compiled ??= new WebAssembly.Module(KERNEL_BINARY);
    this.wasm = new WebAssembly.Instance(compiled, { env: { memory }, host })
      .exports as unknown as KernelExports;

    const { buffer } = memory;
    const doubles = (array: number): Float64Array =>
      array === 0 || withPaths
        ? new Float64Array(buffer, at.probabilities + 8 * padded * array, bits)
        : new Float64Array(0);
    this.probabilities = doubles(0);
    this.paths = doubles(1);
    this.gateThresholds = doubles(2);
    this.samplesAt = at.samples;
    this.population = new Population(
      new Uint8Array(buffer, at.samples, padded * populationSize),
      bits,
      padded,
    );
    this.memory = new Uint8Array(buffer, at.generator, at.samples - at.generator);
    this.states = new Uint8Array(buffer, at.states, padded / BLOCK);
    this.rule = new Float64Array(buffer, at.rule, RULE_BYTES / 8);
    this.terms = new DataView(buffer, at.terms);
    const generator = new Uint32Array(buffer, at.generator, GENERATOR_WORDS);
    for (let word = 0; word < GENERATOR_WORDS; word++) generator[word] = random.uint32();
    this.setStep(0, 0);
  }

  /** Forgets the paths, and draws from `initial` as it is until the first step, even outside the margins. */
  start(initial: number | readonly number[]): void {
    fillInitial(this.probabilities, initial);
    this.paths.fill(0);
    this.wake();
    this.hasStepped = false;
  }

  /** Call it after writing to the strings or the probabilities, so that no block is passed over as resting. */
  wake(): void {
    this.states.fill(STALE);
  }

  /** That of an algorithm whose draws are this learner's. */
  get stateVersion(): number {
    return 1;
  }

  save(): unknown {
    return saveFields(this, ['memory', 'rule', 'population', 'margin', 'hasStepped']);
  }

  restore(saved: unknown): void {
    restoreFields(this, saved);
  }

  /** Sets one probability, within the margins. */
  place(bit: number, probability: number): void {
    this.probabilities[bit] = Math.min(Math.max(probability, this.margin), 1 - this.margin);
    this.states[Math.floor(bit / BLOCK)] = STALE;
  }

  /** Sets one probability, and forgets the path that led to the old one. */
  moveTo(bit: number, probability: number): void {
    this.place(bit, probability);
    if (this.paths.length > 0) this.paths[bit] = 0;
  }

  /** Brings every probability within the margins. */
  settle(): void {
    for (let bit = 0; bit < this.probabilities.length; bit++) this.place(bit, this.probabilities[bit]);
  }

  sample(): void {
    this.wasm.sample();
  }

  /** How many things a draw decides. */
  get decisions(): number {
    return this.probabilities.length;
  }

  /** With chance `rate`, each decision moves `shift` of the way to a random value. */
  mutate(rate: number, shift: number, random: Random): void {
    const { probabilities } = this;
    for (let bit = random.gap(rate); bit < probabilities.length; bit += 1 + random.gap(rate))
      this.place(bit, probabilities[bit] + shift * ((random.uint32() >>> 31) - probabilities[bit]));
  }

  /** How many decisions of a draw are expected to differ from the likeliest. */
  openDecisions(): number {
    const { probabilities } = this;
    let flips = 0;
    for (let bit = 0; bit < probabilities.length; bit++) flips += 0.5 - Math.abs(probabilities[bit] - 0.5);
    return flips;
  }

  show(): Shown {
    const { probabilities, paths, gateThresholds: thresholds } = this;
    return { probabilities, gate: paths.length > 0 ? { paths, thresholds } : undefined };
  }

  /** A new margin needs a new `start`, or `settle`. */
  setStep(rate: number, margin: number): void {
    this.margin = margin;
    this.set(RATE, rate);
    this.set(LOWER, margin);
    this.set(UPPER, 1 - margin);
    this.set(GAP_SCALE, 1 / log1p(-margin));
  }

  /** s ← decay · s + gain · d, and a gate is open where s² > level · p (1 − p). */
  setPath(decay: number, gain: number, level: number): void {
    this.set(PATH_DECAY, decay);
    this.set(PATH_GAIN, gain);
    this.set(GATE_LEVEL, level);
  }

  /** Updates along d = Σ weights[k] (strings[order[k]] − p). `mode` is STEP, CUMULATE, GATE | STEP, or all three. */
  update(mode: number, order: Int32Array, weights: Float64Array, weightSum: number): void {
    this.wasm.update(mode, this.writeTerms(order, weights), weightSum);
    if (this.hasStepped || !(mode & STEP)) return;
    // A step passes over bits that do not move, which could leave them outside the margins.
    this.settle();
    this.hasStepped = true;
  }

  /** Ranks of equal or opposite weight become one term. Returns the bytes written. */
  private writeTerms(order: Int32Array, weights: Float64Array): number {
    const { terms, samplesAt } = this;
    const { stride } = this.population;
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
      for (; first <= last && weights[first] === weight && added < MAX_TERM_STRINGS; added++, length += 4)
        terms.setUint32(length, samplesAt + order[first++] * stride, true);
      for (
        ;
        first <= last && weights[last] === -weight && subtracted < MAX_TERM_STRINGS;
        subtracted++, length += 4
      )
        terms.setUint32(length, samplesAt + order[last--] * stride, true);
      terms.setFloat64(head, weight, true);
      terms.setUint32(head + 8, added, true);
      terms.setUint32(head + 12, subtracted, true);
    }
    return length;
  }

  private set(offset: number, value: number): void {
    this.rule[offset / 8] = this.rule[offset / 8 + 1] = value;
  }
}
