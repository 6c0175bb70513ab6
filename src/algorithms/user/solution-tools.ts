import type { Field } from '../../space/field.js';
import type { Holding } from '../../space/holding.js';
import { Step } from '../../space/moves/move.js';
import { orderingMoves } from '../../space/moves/ordering-moves.js';
import type { Random } from '../../space/random.js';
import { SearchSpace } from '../../space/search-space.js';
import { quote } from '../../space/usage-error.js';
import { createValueDecoder, encodeValues } from '../../space/values.js';
import type { AlgorithmContext, Setting } from '../algorithm.js';

/** A move can fail to change the solution, as when it meets two equal items. */
const MOST_DRAWS = 10_000;

/** Says what is wrong with a string, if anything, and otherwise copies it. */
function copyString(given: unknown, string: Uint8Array): string | undefined {
  const bits = given as ArrayLike<unknown>;
  if (typeof bits !== 'object' || bits?.length === undefined) return `is ${quote(bits)}`;
  if (bits.length !== string.length) return `has ${bits.length}`;
  for (let bit = 0; bit < bits.length; bit++) {
    const value = bits[bit];
    if (value !== 0 && value !== 1) return `has ${quote(value)} at bit ${bit}`;
    string[bit] = value;
  }
  return undefined;
}

/**
 * What an algorithm of the user's does with solutions, which are strings or named values.
 * Its only state is that of `random`, so a checkpoint needs nothing of it.
 */
export class SolutionTools {
  readonly bits: number;
  private readonly space?: SearchSpace;
  private readonly decoder?: (x: ArrayLike<number>) => unknown;
  /** What the hold leaves of the problem. */
  private readonly free: { bits: number; space?: SearchSpace };
  /** Each free field that has several values, once for each of its genes. */
  private movable?: Field[];

  constructor(
    { bits, variables }: Setting,
    private readonly random: Random,
    private readonly holding?: Holding,
  ) {
    this.bits = bits;
    this.space = variables && new SearchSpace(variables);
    this.decoder = variables && createValueDecoder(variables);
    const free = holding?.free;
    this.free = {
      bits: free?.bits ?? bits,
      space: free?.variables ? new SearchSpace(free.variables) : this.space,
    };
  }

  get hasVariables(): boolean {
    return this.space !== undefined;
  }

  /** Writes the string of a solution, with the held values. Says what is wrong with it, if anything. */
  writeHeld(solution: unknown, string: Uint8Array): string | undefined {
    const fault = this.write(solution, string);
    if (!fault && this.holding) string.set(this.holding.fit(string));
    return fault;
  }

  readonly encode = (solution: unknown): Uint8Array => this.stringOf(solution, 'encode');

  readonly decode = (solution: unknown): unknown => this.valuesOf(this.stringOf(solution, 'decode'));

  readonly randomSolution = (): unknown => {
    const { bits, space } = this.free;
    const string = new Uint8Array(bits);
    if (space) {
      const genes = new Float64Array(space.genes);
      space.draw(this.random, genes);
      space.write(genes, string);
    } else for (let bit = 0; bit < bits; bit++) string[bit] = this.random.below(2);
    return this.valuesOf(this.holding?.fill(string) ?? string);
  };

  readonly neighbour = ((solution: unknown): unknown => {
    const { holding, free } = this;
    const whole = this.stringOf(solution, 'neighbour');
    const string = holding?.shrink(whole) ?? whole;
    if (free.space) this.move(string, free.space);
    else string[this.random.below(free.bits)] ^= 1;
    const moved = holding?.fill(string) ?? string;
    return this.areValues(solution) ? this.valuesOf(moved) : moved;
  }) as AlgorithmContext['neighbour'];

  private areValues(solution: unknown): boolean {
    const isList = Array.isArray(solution) || ArrayBuffer.isView(solution);
    return this.hasVariables && typeof solution === 'object' && solution !== null && !isList;
  }

  private valuesOf(string: Uint8Array): unknown {
    return this.decoder?.(string) ?? string;
  }

  private write(solution: unknown, string: Uint8Array): string | undefined {
    if (!this.areValues(solution)) return copyString(solution, string);
    try {
      string.set(encodeValues(this.space as SearchSpace, solution));
      return undefined;
    } catch (error) {
      const { name, message } = error as Error;
      if (name !== 'UsageError') throw error;
      return `has wrong values: ${message.replace(/\.$/, '')}`;
    }
  }

  private stringOf(solution: unknown, caller: string): Uint8Array {
    const string = new Uint8Array(this.bits);
    const fault = this.write(solution, string);
    if (!fault) return string;
    const forms = `${this.hasVariables ? 'named values or ' : ''}a string of ${this.bits} zeros and ones`;
    throw new TypeError(`${caller} takes ${forms}, but its argument ${fault}.`);
  }

  /** The string stays as it is where there is no other solution. */
  private move(string: Uint8Array, space: SearchSpace): void {
    const { random } = this;
    const movable = (this.movable ??= space.fields.flatMap((field) =>
      field.count() > 1 ? new Array<Field>(field.genes).fill(field) : [],
    ));
    space.tidy(string);
    const [before, genes] = [string.slice(), new Float64Array(space.genes)];
    for (let draws = 0; draws < MOST_DRAWS && movable.length > 0; draws++) {
      const field = movable[random.below(movable.length)];
      space.read(before, genes);
      if (!field.appliesIn(genes)) continue;
      if (field.isSelector) space.forks.find(({ selector }) => selector === field)?.reshape(genes, random);
      else if (field.isOrdering) rearrange(field, genes, random);
      else field.moveAtRandom(genes, random);
      space.write(genes, string);
      space.tidy(string);
      if (string.some((value, bit) => value !== before[bit])) return;
    }
  }
}

/** Swaps alone would serve a tour badly, so it makes any basic move. They are new each time, and so remember nothing. */
function rearrange(field: Field, genes: Float64Array, random: Random): void {
  const moves = orderingMoves([field], genes, random);
  const basic = moves.filter(({ isBasic, reach }) => isBasic && reach > 0);
  const [move, step] = [basic[random.below(basic.length)], new Step(field.genes)];
  if (!move.draw(step)) return;
  move.spellOut?.(step);
  for (let k = 0; k < step.count; k++) genes[step.genes[k]] = step.values[k];
}
