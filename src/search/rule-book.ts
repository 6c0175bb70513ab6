import type { Ruled } from '../evaluation/outcome.js';
import { createJointReader } from '../evaluation/returned.js';
import { RuleReader, type RuleSet, rulesOf, type Violations, violationsOf } from '../space/rules.js';
import { BadValueError } from '../space/usage-error.js';

/** The rules of a run, which must be the same on every thread. A checkpoint's state has no names, since they may hold secrets. */
export class RuleBook {
  /** Undefined until a call has given amounts. */
  count?: number = undefined;
  readonly #reader: RuleReader;
  readonly #subject: string;
  #recalled?: RuleSet;

  /** `isExported` is false where the violations come from `fitness`. */
  constructor(isExported: boolean) {
    this.#subject = isExported ? 'violation' : 'fitness';
    this.#reader = isExported ? new RuleReader('violation') : createJointReader();
  }

  /** Takes the names from a resumed run's best, until a call gives them. */
  recall(violations?: Violations): void {
    this.#recalled = violations && rulesOf(violations);
  }

  check({ rules }: Ruled): void {
    if (!rules || rules === this.#reader.rules) return;
    this.#reader.expect(rules);
    if ((this.count ??= rules.count) === rules.count) return;
    throw new BadValueError(
      `The number of rules was ${this.count} when the run was saved, and is now ${rules.count}. Start a new run.`,
      this.#subject,
    );
  }

  violationsOf(amounts?: readonly number[]): Violations | undefined {
    const rules = this.#reader.rules ?? this.#recalled;
    return rules && amounts && violationsOf(rules, amounts);
  }
}
