import { OPTION_NAMES } from '../../algorithms/options.js';
import {
  CONSTRAINT_NAMES,
  EVERYDAY_MEMBERS,
  MissingMembersError,
  PROBLEM_MEMBERS,
  type UncheckedProblem,
  VIOLATION_RULE,
} from '../../problem/problem.js';
import { isMisspelling } from '../../space/suggestions.js';
import { goalOfTarget, TARGET_ORIGIN } from '../../space/target.js';
import { UsageError } from '../../space/usage-error.js';
import type { UnusedNames } from '../compile/unused-names.js';

type Members = Record<string, unknown>;

/** What a compiled program resolves to. */
export interface Delivery {
  exports: Members;
  unused: UnusedNames;
  /** The exports of `unused.targetSources`. */
  starred: Members[];
}

/** Option names that no one would give to data of their own, as they might `weights` or `seed`. */
const PLAINLY_OPTIONS: string[] = OPTION_NAMES.filter((name) => /[A-Z]|algorithm|cumulation/.test(name));

/** Joins a module's default and named exports; the named ones win. Refuses what was meant as a member and would be ignored. */
export function membersOf({
  exports: { default: fallback, ...named },
  unused,
  starred,
}: Delivery): UncheckedProblem {
  const base = Object(fallback) as Members;
  const members: Members = typeof fallback === 'function' ? { fitness: fallback } : {};
  for (const name of PROBLEM_MEMBERS) {
    const inherited = base[name];
    const member = named[name] ?? (typeof inherited === 'function' ? inherited.bind(base) : inherited);
    if (member !== undefined) members[name] = member;
  }
  for (const name of [...Object.keys(named), ...Object.keys(base)]) refuseNearMiss(name, members);
  refuseForgotten(unused.forgotten, members);
  for (const name of unused.idle) {
    const value = named[name] ?? base[name];
    const isViolation = value === (named.violation ?? base.violation);
    if (!isViolation && [value].flat().some((each) => typeof each === 'function'))
      refuseConstraint(name, typeof value === 'function' && unused.local.includes(name), members);
  }
  // By value, since a CommonJS file's named exports are its default export's members over again.
  const giver = [...starred, base].find(
    ({ target }) => target !== undefined && target === (named.target ?? base.target),
  );
  return giver
    ? { ...members, [TARGET_ORIGIN]: { goal: goalOfTarget(giver), target: members.target } }
    : members;
}

/** One of `sweep.problems` is read as a default export would be, or as a file if it is a module. */
export function membersOfBuilt(built: object, { unused }: Delivery): UncheckedProblem {
  const exports = 'default' in built ? built : { default: built };
  return membersOf({ exports, unused: { ...unused, forgotten: [], local: [] }, starred: [] });
}

/** A misspelt export would otherwise be ignored, and the run would quietly differ from the one meant. */
function refuseNearMiss(name: string, members: Members): void {
  if (name in members || (PROBLEM_MEMBERS as string[]).includes(name)) return;
  if (PLAINLY_OPTIONS.includes(name) && !(name in Object(members.options))) {
    throw new UsageError(`${name} is an option. Write: export const options = { ${name}: … };`, name);
  }
  const meant = PROBLEM_MEMBERS.find(
    (member) => !EVERYDAY_MEMBERS.includes(member) && !(member in members) && isMisspelling(name, member),
  );
  if (meant) {
    throw new UsageError(
      `The export '${name}' is not used. Did you mean '${meant}'? If not, rename it or do not export it.`,
      name,
    );
  }
}

function refuseForgotten(names: string[], members: Members): void {
  const constraint = names.find((name) => CONSTRAINT_NAMES.includes(name));
  if (constraint && !('violation' in members)) refuseConstraint(constraint, true, members);
  // A goal or a size that is absent altogether is asked for later, unless a flag gives it.
  const forgotten = names.filter(
    (name) => !CONSTRAINT_NAMES.includes(name) && (name in members || (name !== 'goal' && name !== 'bits')),
  );
  if (forgotten.length === 0) return;
  const [are, them] = forgotten.length === 1 ? ['is', 'it'] : ['are', 'them'];
  throw new MissingMembersError(
    `${forgotten.join(' and ')} ${are} not exported or used, so the run would ignore ${them}. Export ${them}, or remove ${them}.`,
    forgotten[0],
    forgotten.map((name) => ({ member: name, local: name })),
  );
}

function refuseConstraint(name: string, canBeExported: boolean, members: Members): never {
  const hasViolation = 'violation' in members;
  const advice = hasViolation ? 'Call it from violation' : 'Export it as violation';
  const message = `Nothing uses ${name}, so the run would ignore it. ${advice}, ${VIOLATION_RULE}.`;
  if (hasViolation || !canBeExported) throw new UsageError(message, name);
  throw new MissingMembersError(message, name, [{ member: 'violation', local: name }]);
}
