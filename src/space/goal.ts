import { quote, UsageError } from './usage-error.js';

export const GOALS = ['maximize', 'minimize'] as const;
export type Goal = (typeof GOALS)[number];

/** Accepts the usual spellings: 'max', 'Maximise', 'minimum'. */
export function parseGoal(value: unknown, what = 'goal'): Goal {
  const match = typeof value === 'string' && /^(max|min)(imi[sz]e|imum|imi[sz]ation)?$/i.exec(value.trim());
  if (!match) throw new UsageError(`${what} must be 'maximize' or 'minimize', not ${quote(value)}.`, 'goal');
  return match[1].toLowerCase() === 'max' ? 'maximize' : 'minimize';
}

/** The factor that turns a fitness into a cost, which the algorithms minimise, and back. */
export function costSign(goal: Goal): number {
  return goal === 'minimize' ? 1 : -1;
}
