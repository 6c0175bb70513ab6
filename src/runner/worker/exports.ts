import { distance } from 'fastest-levenshtein';
import { OPTION_NAMES } from '../../engine/options.js';
import { UsageError } from '../../engine/usage-error.js';
import { PROBLEM_MEMBERS, type UncheckedProblem } from '../../experiment/problem.js';

/** Option names that no one would give to data of their own, as they might `weights` or `seed`. */
const PLAINLY_OPTIONS: string[] = OPTION_NAMES.filter((name) => /[A-Z]|algorithm|cumulation/.test(name));

/** Joins a module's default and named exports; the named ones win. */
export function membersOf({ default: fallback, ...named }: Record<string, unknown>): UncheckedProblem {
  const base = Object(fallback) as Record<string, unknown>;
  const members: Record<string, unknown> = typeof fallback === 'function' ? { fitness: fallback } : {};
  for (const name of PROBLEM_MEMBERS) {
    const inherited = base[name];
    const member = named[name] ?? (typeof inherited === 'function' ? inherited.bind(base) : inherited);
    if (member !== undefined) members[name] = member;
  }
  for (const name of [...Object.keys(named), ...Object.keys(base)]) refuseNearMiss(name, members);
  return members;
}

/** A misspelt export would otherwise be ignored, and the run would quietly differ from the one meant. */
function refuseNearMiss(name: string, members: Record<string, unknown>): void {
  if (name in members || (PROBLEM_MEMBERS as string[]).includes(name)) return;
  if (PLAINLY_OPTIONS.includes(name) && !(name in Object(members.options))) {
    throw new UsageError(`${name} is an option. Write: export const options = { ${name}: … };`, name);
  }
  const meant = PROBLEM_MEMBERS.find(
    (member) => member !== 'benchmark' && !(member in members) && isNearMiss(name.toLowerCase(), member),
  );
  if (meant) {
    throw new UsageError(
      `The export '${name}' is not used. Did you mean '${meant}'? If not, rename it or do not export it.`,
      name,
    );
  }
}

function isNearMiss(typed: string, member: string): boolean {
  const edits = distance(typed, member);
  const letters = (word: string): string => [...word].sort().join('');
  return edits <= 1 || (edits === 2 && (member.length >= 8 || letters(typed) === letters(member)));
}
