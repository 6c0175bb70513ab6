import { formatBits } from '../space/bits.js';
import { checkLimit, MAX_BITS, MAX_START_BITS, MAX_STARTS } from '../space/limits.js';
import { SearchSpace } from '../space/search-space.js';
import { quote, UsageError } from '../space/usage-error.js';
import { encodeValues } from '../space/values.js';
import type { PlacedVariable } from '../space/variables.js';

/** Zeros and ones as text or in a list, named values, or a result's `best`. */
export type KnownSolution<Named = Record<string, unknown>> =
  string | ArrayLike<number> | Named | { bits: string };

/** One known solution or several. */
export type Start<Named = Record<string, unknown>> = KnownSolution<Named> | readonly KnownSolution<Named>[];

export interface Shape {
  bits: number;
  variables?: readonly PlacedVariable[];
}

export const isBitText = (text: string): boolean => /^\s*[01]+\s*$/.test(text);

/** The distinct solutions of `start`, as zeros and ones. */
export function checkStart(start: unknown, shape: Shape): string[] {
  if (start === undefined) return [];
  const isList = Array.isArray(start) && !['number', 'boolean'].includes(typeof start[0]);
  const given: unknown[] = isList ? start : [start];
  checkLimit('The number of solutions in start', given.length, MAX_STARTS, 'start');
  checkLimit('bits × the solutions in start', given.length * shape.bits, MAX_START_BITS, 'start');
  const space = shape.variables && SearchSpace.of(shape.variables);
  const strings = Array.from(given, (solution, index) => {
    try {
      return formatBits(standardString(solution, shape.bits, space));
    } catch (error) {
      throw new UsageError(`start${isList ? `[${index}]` : ''}: ${(error as Error).message}`, 'start');
    }
  });
  return [...new Set(strings)];
}

/** The one string that stands for a known solution. */
export function standardString(solution: unknown, bits: number, space?: SearchSpace): Uint8Array {
  const string = stringOf(solution, bits, space);
  if (space) {
    const genes = new Float64Array(space.genes);
    space.read(string, genes);
    space.write(genes, string);
  }
  return string;
}

function stringOf(solution: unknown, bits: number, space?: SearchSpace): Uint8Array {
  const variables = space?.variables;
  const checkLength = ({ length }: ArrayLike<unknown>): void => {
    if (length !== bits) throw new Error(`It has ${length} bits, but the problem has ${bits}.`);
  };
  if (typeof solution === 'string' && isBitText(solution)) {
    checkLength(solution.trim());
    return Uint8Array.from(solution.trim(), Number);
  }
  if (Array.isArray(solution) || ArrayBuffer.isView(solution)) {
    const given = solution as ArrayLike<unknown>;
    if (given.length > MAX_BITS) checkLength(given);
    const list = Array.from(given);
    const wrong = list.findIndex((bit) => typeof bit !== 'boolean' && bit !== 0 && bit !== 1);
    if (wrong >= 0) {
      const hint = variables ? ` Give values by name, as in { ${variables[0].name}: … }.` : '';
      throw new Error(`Bit ${wrong} must be 0 or 1, not ${quote(list[wrong])}.${hint}`);
    }
    checkLength(list);
    return Uint8Array.from(list, Number);
  }
  if (typeof solution === 'object' && solution !== null) {
    const best = solution as { bits?: unknown; values?: unknown };
    const isResult = typeof best.bits === 'string' && !variables?.every(({ name }) => name in solution);
    if (isResult) return stringOf((variables && best.values) ?? best.bits, bits, space);
    if (space) return encodeValues(space, solution);
  }
  const forms = `${variables ? 'named values, ' : ''}zeros and ones such as '0110', or a list of bits`;
  throw new Error(
    `A known solution must be ${forms}, not ${quote(solution)}. If it is something else, rename it.`,
  );
}
