import { quote, UsageError } from './usage-error.js';

export const MAX_BITS = 1_000_000;
/** Characters of SVG from one call of `draw`. */
export const MAX_DRAWING = 100_000;
export const MAX_POPULATION = 100_000;
/** bits × populationSize: a generation is held in memory, one byte a bit. */
export const MAX_GENERATION_BITS = 250_000_000;

export const MAX_VARIABLES = 100_000;
/** Of the code of one number. A real with this many is continuous. */
export const MAX_BITS_EACH = 50;
/**
 * The leading bits of a continuous real, which place it as well as a chart can. Only they are labelled, and logged in
 * frames. Reals that would pass `MAX_BITS` get shorter codes, down to this.
 */
export const COARSE_BITS = 12;
/** Lists and `oneOf` within each other. */
export const MAX_NESTING = 8;
export const MAX_VARYING_LENGTH = 1000;
export const MAX_PERMUTATION = 1000;
/** Of one partition. */
export const MAX_GROUPS = 1000;
/** The values whose chances a model holds: each choice and member, 32 for a number, and n² for an ordering. */
export const MAX_VALUE_CELLS = 4_000_000;
/** Those that a result lists by name, at some 70 bytes of JSON each. */
export const MAX_NAMED_CHANCES = 1_000_000;
/** Over all the `choice` variables of a problem. */
export const MAX_CHOICES = 1_000_000;
/** Characters in a label, or in the name of a variable or a configuration. */
export const MAX_NAME = 1000;
/** Characters in all the labels, and again in all the choices: a log's first record holds them. */
export const MAX_TEXT = 20_000_000;
/** Characters of JSON in a choice or an item that a log keeps as an object. */
export const MAX_ITEM_TEXT = 100_000;

export const MAX_BATCH_SIZE = 10_000;
/** bits × batchSize. */
export const MAX_BATCH_BITS = 25_000_000;
/** Learning its groups takes time and memory in bits². */
export const MAX_GOMEA_BITS = 2000;

/** Of the user's own, in one problem. */
export const MAX_ALGORITHMS = 1000;
/** Characters as JSON: a log's first record holds them. */
export const MAX_PARAMS_TEXT = 100_000;
export const MAX_PARAMS_DEPTH = 32;

export const MAX_STARTS = 1000;
/** bits × the solutions in `start`: a log's first record holds them. */
export const MAX_START_BITS = 10_000_000;
export const MAX_HISTORY = 100_000;
/** bits × the solutions in `history`, as many as a log records of its own. */
export const MAX_HISTORY_BITS = 100_000_000;
/** Of a CSV file. */
export const MAX_HISTORY_BYTES = 250_000_000;
/** The solutions in `top`. */
export const TOP_SIZE = 10;
/** bits × the solutions in `top`, and again × the inputs of failed calls that are kept. */
export const MAX_TOP_BITS = 1_000_000;

export const MAX_OBJECTIVES = 5;
/** A front is exact up to this many members, and thinned to it beyond. */
export const FRONT_SIZE = 1000;
/** With several objectives: a log holds whole fronts. */
export const MAX_FRONT_BITS = 20_000;

/** Weaker correlations of two numbers are left out. A Gaussian gathers about this much by chance. */
export const LEAST_CORRELATION = 0.5;

/** A log records a run's evaluations until their number, their bits or the bytes of their strings reach a limit. */
export const MAX_RECORDED = 10_000;
export const MAX_RECORDED_BITS = 100_000_000;
export const MAX_RECORDED_BYTES = 4_000_000;
/** A run of this many evaluations keeps fewer bytes, since its first strings say little of it. */
export const LONG_RUN = 50_000;
export const LONG_RUN_RECORDED_BYTES = 150_000;

/** Where scores come from outside: the solutions of one ask, those of all, and bits × those of all. */
export const MAX_ASKED_AT_ONCE = 10_000;
export const MAX_ASKED = 100_000;
export const MAX_ASKED_BITS = 100_000_000;

export const MAX_CELLS = 1000;
/** In one sweep. */
export const MAX_TRIALS = 1_000_000;
/** Entries of `initial` and weight lists over all the cells of a sweep, whose plan holds a copy for each. */
export const MAX_SWEEP_LIST_ENTRIES = 5_000_000;

/** `what` names the quantity, and `subject` the export or option at fault. */
export function checkLimit(what: string, size: number, limit: number, subject: string): void {
  if (size <= limit) return;
  const [found, most] = [size, limit].map((count) => count.toLocaleString('en'));
  throw new UsageError(`${what} is ${found}, above the limit of ${most}.`, subject);
}

/** How many solutions of that length a history may have. */
export function roomInHistory(bits: number): number {
  return Math.min(MAX_HISTORY, Math.floor(MAX_HISTORY_BITS / bits));
}

export function checkNames(names: readonly string[], subject: string): void {
  let characters = 0;
  for (const name of names) {
    if (name.length > MAX_NAME) checkLimit(`The length of ${quote(name)}`, name.length, MAX_NAME, subject);
    characters += name.length;
  }
  checkLimit(`The length of all the names in ${subject}`, characters, MAX_TEXT, subject);
}

export function parseBitCount(value: unknown): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_BITS) return value;
  const limit = MAX_BITS.toLocaleString('en');
  throw new UsageError(`bits must be a whole number from 1 to ${limit}, not ${quote(value)}.`, 'bits');
}
