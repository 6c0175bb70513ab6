import type { Objective } from '../space/objectives.js';
import { didYouMean } from '../space/suggestions.js';
import { quote, UsageError } from '../space/usage-error.js';
import { type Plane, PROBE_SAMPLES } from './reports.js';

/** The one of several `objectives` that is named. `setting` is what the user calls the choice. */
export function checkObjective(
  name: string | undefined,
  objectives: readonly Objective[],
  setting = 'objective',
): Objective | undefined {
  const found = objectives.find((objective) => objective.name === name);
  if (found || (name === undefined && objectives.length === 0)) return found;
  if (objectives.length === 0)
    throw new UsageError(
      `${setting} chooses among several objectives, and this problem has one. Leave it out.`,
    );
  const names = objectives.map((objective) => objective.name);
  const choice = `Set ${setting} to ${names.map(quote).join(' or ')}.`;
  throw new UsageError(
    name === undefined
      ? `This problem has ${names.length} objectives, and an analysis takes one. ${choice}`
      : `This problem has no objective ${quote(name)}.${didYouMean(String(name), names) || ` ${choice}`}`,
  );
}

export function checkSamples(samples: number): void {
  const { least, most } = PROBE_SAMPLES;
  if (Number.isInteger(samples) && samples >= least && samples <= most) return;
  throw new UsageError(`samples must be a whole number from ${least} to ${most}, not ${quote(samples)}.`);
}

export function checkPlane({ pair, held }: Plane, bits: number): Plane {
  pair.forEach((bit) => checkBit(bit, bits));
  if (pair[0] === pair[1]) throw new UsageError('A field needs two different bits.');
  return { pair, held: checkProbabilities('held', held, bits) };
}

export function checkBit(bit: number, bits: number): void {
  if (Number.isInteger(bit) && bit >= 0 && bit < bits) return;
  throw new UsageError(`There is no bit ${quote(bit)}: they are numbered from 0 to ${bits - 1}.`);
}

export function checkChances(given: ArrayLike<number>, cells: number): number[] {
  if (given.length === cells) return checkProbabilities('chances', given, cells);
  throw new UsageError(`chances has ${given.length} numbers, but these variables have ${cells}.`);
}

/** A single probability applies to every bit. */
export function checkProbabilities(name: string, given: number | ArrayLike<number>, bits: number): number[] {
  const list = typeof given === 'number' ? [given] : Array.from(given);
  if (list.length !== 1 && list.length !== bits) {
    throw new UsageError(`${name} has ${list.length} probabilities, but there are ${bits} bits.`);
  }
  const wrong = list.findIndex((p) => !(typeof p === 'number' && p >= 0 && p <= 1));
  if (wrong >= 0)
    throw new UsageError(`${name} must hold probabilities from 0 to 1, not ${quote(list[wrong])}.`);
  return list.length === bits ? list : new Array<number>(bits).fill(list[0]);
}

export function checkString(text: string, bits: number): Uint8Array {
  if (typeof text === 'string' && text.length === bits && /^[01]+$/.test(text))
    return Uint8Array.from(text, Number);
  throw new UsageError(`bits must be text of ${bits} zeros and ones, not ${quote(text)}.`);
}
