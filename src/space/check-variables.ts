import { checkFields } from './arguments.js';
import type { Declared } from './field.js';
import {
  checkLimit,
  checkNames,
  COARSE_BITS,
  MAX_BITS,
  MAX_CHOICES,
  MAX_NESTING,
  MAX_TEXT,
  MAX_VALUE_CELLS,
  MAX_VARIABLES,
} from './limits.js';
import { quote, UsageError } from './usage-error.js';
import {
  fieldKindOf,
  findKind,
  isTooDeep,
  kindOf,
  KINDS,
  leavesOf,
  lengthOf,
  mapLeaves,
  type PlacedVariable,
  placeVariables,
  sizeOf,
  type Variable,
} from './variables.js';

/** The variables of a problem. */
export function checkVariables(variables: unknown): PlacedVariable[] {
  const placed = checkDeclarations(variables);
  if (lengthOf(placed) > 0) return placed;
  throw new UsageError(
    'variables leaves nothing to choose: one of them needs two values or more.',
    'variables',
  );
}

export function checkDeclarations(variables: unknown): PlacedVariable[] {
  if (typeof variables !== 'object' || variables === null || Array.isArray(variables)) {
    throw new UsageError(
      `variables must be an object such as { depth: integer(1, 12) }, not ${quote(variables)}.`,
      'variables',
    );
  }
  const names = Object.keys(variables);
  checkLimit('The number of variables', names.length, MAX_VARIABLES, 'variables');
  checkNames(names, 'variables');
  const deep = Object.entries(variables).find(([, variable]) => isTooDeep(variable));
  if (deep)
    throw new UsageError(`Lists and branches are nested beyond the limit of ${MAX_NESTING}.`, deep[0]);
  checkChoices(Object.values(variables));
  const declared = withinBits(Object.entries(variables).map(([name, value]) => redeclare(name, value)));
  const placed = placeVariables(Object.fromEntries(names.map((name, v) => [name, declared[v]])));
  checkSize(placed);
  return placed;
}

/** Continuous reals get shorter codes where the string would be too long. */
function withinBits(variables: Variable[]): Variable[] {
  if (sizeOf(variables).bits <= MAX_BITS) return variables;
  const coarsened = (bits: number): Variable[] =>
    mapLeaves(variables, (leaf) => fieldKindOf(leaf).coarsen?.(leaf, bits) ?? leaf);
  const [least, next] = [0, 1].map((more) => sizeOf(coarsened(COARSE_BITS + more)).bits);
  return coarsened(COARSE_BITS + (least < MAX_BITS ? Math.floor((MAX_BITS - least) / (next - least)) : 0));
}

function checkSize(variables: readonly Variable[]): void {
  const { fields, bits, cells } = sizeOf(variables);
  checkLimit('The number of variables, with the members of lists,', fields, MAX_VARIABLES, 'variables');
  checkLimit('The number of bits that variables takes', bits, MAX_BITS, 'variables');
  checkLimit('The number of values that have a chance of their own', cells, MAX_VALUE_CELLS, 'variables');
}

function checkChoices(variables: unknown[]): void {
  const lists = variables
    .flatMap((variable) => leavesOf(variable))
    .map(([leaf]): unknown => Object(leaf)[fieldKindOf(leaf).itemsAt ?? ''])
    .filter(Array.isArray);
  const count = lists.reduce((sum, list) => sum + list.length, 0);
  checkLimit('The number of choices', count, MAX_CHOICES, 'variables');
  let characters = 0;
  for (const list of lists) for (const each of list) if (typeof each === 'string') characters += each.length;
  checkLimit('The length of all the choices', characters, MAX_TEXT, 'variables');
}

/** Through the helpers again, since an object may have been written by hand. */
function redeclare(name: string, value: unknown): Variable {
  const kind = findKind(value);
  if (!kind) {
    const helpers = KINDS.map((each) => `${each.name}()`);
    throw new UsageError(
      `The variable ${name} must come from ${helpers.slice(0, -1).join(', ')} or ${helpers.at(-1)} in 'pbil-lab', not be ${quote(value)}.`,
      name,
    );
  }
  const declared = kind.redeclare(value as Declared, (member) => redeclare(name, member));
  checkFields(`The variable ${name}`, value, Object.keys(declared));
  return declared as Variable;
}

/** Whether the variables of a log, which may be damaged, are as their helpers gave them and lie end to end within the limits. */
export function areSound(variables: readonly PlacedVariable[]): boolean {
  try {
    if (variables.some((variable) => isTooDeep(variable))) return false;
    variables.forEach(confirm);
    checkSize(variables);
  } catch {
    return false;
  }
  let end = 0;
  return variables.every((each) => {
    const { name, from, bits } = each;
    end += bits;
    return typeof name === 'string' && bits === sizeOf([each]).bits && from === end - bits;
  });
}

/** Throws if the helper refuses a stored variable, or would fill in or change anything but the `bits` that placing sets. */
function confirm(stored: Declared): Declared {
  const declared = kindOf(stored).redeclare(stored, confirm);
  for (const [key, value] of Object.entries(declared)) {
    const given: unknown = Object(stored)[key];
    const agrees = Array.isArray(value) ? Array.isArray(given) : value === given;
    if (key === 'bits' ? typeof given !== 'number' : !agrees) throw new RangeError(key);
  }
  return stored;
}
