import type { ResolvedOptions } from '../algorithms/options.js';
import type { Hold } from '../space/holding.js';
import type { RunState } from './state.js';
import { without } from './without.js';

type Steered = Pick<RunState, 'start' | 'steering'>;

/** Whether an option was set, and not 0 or false, at any time of the run. */
export function wasEverOn({ start, steering = [] }: Steered, name: 'cumulation' | 'margin'): boolean {
  return Boolean(start.options[name]) || steering.some(({ changes }) => changes[name]);
}

/** The options in force after the run's latest change. */
export function currentOptions({ start, steering = [] }: Steered): ResolvedOptions {
  return Object.assign(
    { ...start.options },
    ...steering.map(({ changes }) => without(changes, ['probabilities'])),
  );
}

/** What was held once the run had made that many evaluations. */
export function holdAt({ start, steering = [] }: Steered, at = Infinity): Hold {
  const change = steering.findLast(({ evaluations, changes }) => changes.hold && evaluations <= at);
  return change?.changes.hold ?? start.options.hold ?? {};
}

/** Whether its hold changed on the way, which may replace the model and make the answer worse. */
export function wasReheld({ steering = [] }: Pick<RunState, 'steering'>): boolean {
  return steering.some(({ changes }) => changes.hold);
}
