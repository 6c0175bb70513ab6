import { Holding } from '../space/holding.js';
import { checkLimit } from '../space/limits.js';
import { quote, UsageError } from '../space/usage-error.js';
import type { Placing, Setting } from './algorithm.js';
import { isBuiltIn, type Options, parseOptions, type ResolvedOptions } from './options.js';
import { resolveOptions } from './resolve-options.js';
import { valueSpaceOf } from './values/value-kernel.js';

/** In one run. Each is logged with a frame of its own. */
export const MAX_CHANGES = 10_000;

const STEERABLE = [
  'hold',
  'learningRate',
  'populationSize',
  'selectionSize',
  'margin',
  'cumulation',
  'cumulationThreshold',
  'cumulationRate',
] as const;

/** What can change in the middle of a run. */
export interface Changes extends Pick<Options, (typeof STEERABLE)[number]> {
  /** They are kept within the margins. */
  probabilities?: Placing;
}

/** Changes with their moment: they apply to the first generation that begins after this many evaluations. */
export interface PlannedChanges {
  evaluations: number;
  changes: Changes;
}

export function checkChangeCount(count: number): void {
  checkLimit('The number of changes to one run', count, MAX_CHANGES, 'steering');
}

/** The changes themselves are checked when they are due. */
export function checkPlan(steering: unknown = []): void {
  const refuse = (given: unknown): never => {
    const form = '[{ evaluations: 500, changes: { cumulation: true } }]';
    throw new UsageError(`steering must be a list such as ${form}, but it has ${quote(given)}.`, 'steering');
  };
  if (!Array.isArray(steering)) return refuse(steering);
  checkChangeCount(steering.length);
  for (const step of steering)
    if (!(typeof step?.evaluations === 'number' && step.evaluations >= 0)) refuse(step);
}

/**
 * Checks `given` against a run that began with the `first` options and has `now` those. The result also holds
 * the options that follow from the given ones, so resolving it again gives the same.
 */
export function resolveChanges(
  given: unknown,
  setting: Setting,
  first: ResolvedOptions,
  now: ResolvedOptions,
): Changes {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new UsageError(`The changes must be an object such as { cumulation: true }, not ${quote(given)}.`);
  const { probabilities, ...rest } = given as Changes;
  const asked = parseOptions(rest);
  const fixed = Object.keys(asked).find((name) => !(STEERABLE as readonly string[]).includes(name));
  if (fixed)
    throw new UsageError(
      `${fixed} cannot change in the middle of a run. These can: ${STEERABLE.join(', ')} and probabilities.`,
    );
  if (asked.hold && !isBuiltIn(now.algorithm))
    throw new UsageError(
      `${now.algorithm} is your own algorithm, so hold can only be set before its run.`,
      'hold',
    );
  const next = resolveOptions({ ...now, ...followersOf(asked, first, now), ...asked }, setting);
  const differing = STEERABLE.filter(
    (name) => name !== 'hold' && (name in asked || next[name] !== now[name]),
  );
  const changes: Changes = Object.fromEntries(differing.map((name) => [name, next[name]]));
  if (asked.hold) changes.hold = next.hold ?? {};
  if (probabilities !== undefined) changes.probabilities = resolveProbabilities(probabilities, setting, next);
  return changes;
}

/** μ keeps its first share of λ, and a path's rate that is the default one follows the learning rate. */
function followersOf({ populationSize, learningRate }: Options, first: Options, now: Options): Options {
  const followers: Options = {};
  if (now.learningRate === undefined) return followers;
  if (populationSize && populationSize !== now.populationSize) {
    const isSigned = now.weights === 'signed' || now.cumulationWeights === 'signed';
    const inProportion = (populationSize * Number(first.selectionSize)) / Number(first.populationSize);
    followers.selectionSize = Math.min(
      Math.ceil(inProportion),
      isSigned ? populationSize >> 1 : populationSize - 1,
    );
  }
  if (learningRate && now.cumulationRate === now.learningRate / 5)
    followers.cumulationRate = learningRate / 5;
  return followers;
}

/** Held bits are passed over. */
function resolveProbabilities(
  given: unknown,
  setting: Setting,
  { algorithm, margin, hold }: ResolvedOptions,
): Placing {
  if (margin === undefined)
    throw new UsageError(`${algorithm} has no probabilities to set. They are for pbil, cga and umda.`);
  if (valueSpaceOf(setting.variables)) {
    if (given === 0.5) return given;
    throw new UsageError('With variables other than flags, probabilities can only be 0.5, which resets all.');
  }
  const withinMargins = (p: unknown): number => {
    if (typeof p === 'number' && p >= 0 && p <= 1) return Math.min(Math.max(p, margin), 1 - margin);
    throw new UsageError(`A probability must be a number from 0 to 1, not ${quote(p)}.`);
  };
  const holding = Holding.of(setting, hold);
  if (typeof given !== 'object' || given === null) {
    const p = withinMargins(given);
    return holding ? Object.fromEntries(Array.from(holding.places, (bit) => [bit, p])) : p;
  }
  const entries = Object.entries(given).map(([bit, p]) => {
    if (/^(0|[1-9]\d*)$/.test(bit) && Number(bit) < setting.bits) return [Number(bit), withinMargins(p)];
    throw new UsageError(`There is no bit ${quote(bit)}. The bits are 0 to ${setting.bits - 1}.`);
  });
  const free = entries.filter(([bit]) => !holding?.isHeld[bit]);
  if (free.length === 0) throw new UsageError('probabilities must name a bit that is not held.');
  return Object.fromEntries(free);
}
