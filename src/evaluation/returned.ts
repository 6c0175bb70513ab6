// Checks what `fitness` and `violation` return.
import { MAX_OBJECTIVES } from '../space/limits.js';
import type { Objective } from '../space/objectives.js';
import { isRecord, RuleReader, totalOf } from '../space/rules.js';
import { didYouMean } from '../space/suggestions.js';
import { BadValueError, NotANumberError, quote, quoteWithType } from '../space/usage-error.js';
import type { CallResult, Infeasible, Ruled } from './outcome.js';

const PARTS = ['fitness', 'violation'];

/** Reads what `fitness` gave, where that is not a plain number. With no `reader`, the problem exports its violation. */
export function readFitness(value: unknown, reader?: RuleReader): CallResult {
  if (!isRecord(value) || !PARTS.some((part) => part in value)) return checkedFitness(value, '');
  for (const key in value) {
    if (PARTS.includes(key)) continue;
    const hint = didYouMean(key, PARTS) || hintAtObjectives(value);
    throw new BadValueError(
      `fitness returned an object with ${quote(key)}, but it may have only fitness and violation.${hint}`,
      'fitness',
    );
  }
  if (!('violation' in value)) return checkedFitness(value.fitness, ' as its fitness');
  const ruled = readViolation(value.violation, reader);
  if (isInfeasible(ruled)) return ruled;
  return { fitness: checkedFitness(value.fitness, ' as the fitness of a feasible solution'), ...ruled };
}

/** The same for a problem with several objectives. An infeasible solution need not have them. */
export function readObjectives(
  value: unknown,
  objectives: readonly Objective[],
  reader?: RuleReader,
): CallResult {
  if (!isRecord(value)) {
    const shape = `{ ${objectives.map(({ name }) => name).join(', ')} }`;
    throw new BadValueError(
      `fitness returned ${quoteWithType(value)}, but it must return ${shape}, as goal names them.`,
      'fitness',
    );
  }
  for (const key in value) {
    if (key === 'violation' || objectives.some(({ name }) => name === key)) continue;
    const names = objectives.map(({ name }) => name);
    const hint = didYouMean(key, [...names, 'violation']) || ` It names ${names.map(quote).join(', ')}.`;
    throw new BadValueError(`fitness returned ${quote(key)}, which goal does not name.${hint}`, 'fitness');
  }
  const ruled = 'violation' in value ? readViolation(value.violation, reader) : undefined;
  if (ruled && isInfeasible(ruled)) return ruled;
  const values = objectives.map(({ name }) => checkedObjective(value[name], name));
  return { fitness: values[0], objectives: values, ...ruled };
}

/** For an object of several numbers, in a problem with one goal. */
function hintAtObjectives(value: Record<string, unknown>): string {
  const names = Object.keys(value).filter((name) => name !== 'violation' && typeof value[name] === 'number');
  if (names.length < 2 || names.length > MAX_OBJECTIVES) return '';
  const goals = names.map((name) => `${/^[a-z_]\w{0,40}$/i.test(name) ? name : quote(name)}: 'minimize'`);
  return ` For several objectives, give each its goal, as in goal = { ${goals.join(', ')} }.`;
}

function checkedObjective(value: unknown, name: string): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  // Every object has a 'constructor'.
  if (value === undefined || value === Reflect.get({}, name))
    throw new BadValueError(`fitness returned no ${quote(name)}, which goal names.`, 'fitness');
  const returned = `fitness returned ${typeof value === 'number' ? value : quoteWithType(value)} as ${quote(name)}`;
  if (Number.isNaN(value)) throw new NotANumberError(returned, 'fitness');
  const hint = typeof value === 'number' ? ' To rule a solution out, return a violation above 0.' : '';
  throw new BadValueError(`${returned}, but an objective must be a finite number.${hint}`, 'fitness');
}

function isInfeasible(ruled: Ruled): ruled is Ruled & Infeasible {
  return 'violation' in ruled;
}

function readViolation(value: unknown, reader?: RuleReader): Ruled & Partial<Infeasible> {
  if (!reader) {
    throw new BadValueError(
      'fitness returned a violation, and the problem has a violation function too. Give all the rules in one of them.',
      'fitness',
    );
  }
  const amounts = reader.read(value);
  const [violation, { rules }] = [totalOf(amounts), reader];
  return violation > 0 ? { violation, amounts, rules } : { amounts, rules };
}

/** For the violations that `fitness` returns. */
export function createJointReader(): RuleReader {
  return new RuleReader('fitness', 'As its violation, fitness returned');
}

function checkedFitness(value: unknown, place: string): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  if (typeof value === 'number') throw new NotANumberError(`fitness returned NaN${place}`, 'fitness');
  const hint = place
    ? ''
    : value === undefined
      ? ' Is a return missing?'
      : isRecord(value)
        ? ` With constraints it may return { fitness, violation }.${hintAtObjectives(value)}`
        : '';
  throw new BadValueError(
    `fitness returned ${quoteWithType(value)}${place}, but it must return a number.${hint}`,
    'fitness',
  );
}
