// The kinds of variable, and what holds for a declaration of any of them.
import type { CompoundKind, Declared, FieldKind, Value } from './field.js';
import { isPlain } from './items.js';
import { CHOICE } from './kinds/choice.js';
import { FLAG } from './kinds/flag.js';
import { LIST } from './kinds/list.js';
import { INTEGER, REAL } from './kinds/number.js';
import { ONE_OF } from './kinds/one-of.js';
import { PARTITION } from './kinds/partition.js';
import { PERMUTATION } from './kinds/permutation.js';
import { SHARES } from './kinds/shares.js';
import { SUBSET } from './kinds/subset.js';
import { MAX_NESTING } from './limits.js';

/** Their moves come in this order, so a new kind goes last. */
export const KINDS = [
  INTEGER,
  REAL,
  CHOICE,
  FLAG,
  PERMUTATION,
  SUBSET,
  LIST,
  SHARES,
  PARTITION,
  ONE_OF,
] as const;

export type Variable = ReturnType<(typeof KINDS)[number]['redeclare']>;
/** The kinds that need a chart. */
export type FieldKindName = Extract<(typeof KINDS)[number], { createField: unknown }>['name'];
export type Variables = Record<string, Variable>;

/** What `fitness` receives: `function fitness(values: Values<typeof variables>)`. */
export type Values<V extends Variables> = { -readonly [Name in keyof V]: Value<V[Name]> };

/** A variable with its place in the string. */
export type PlacedVariable = Variable & { name: string; from: number; bits: number };

type Kind = FieldKind | CompoundKind;

const BY_NAME = new Map<unknown, Kind>(KINDS.map((kind) => [kind.name, kind]));

/** Undefined for anything that is no variable. */
export function findKind(variable: unknown): Kind | undefined {
  return BY_NAME.get(Object(variable).kind);
}

export function kindOf(variable: Declared): Kind {
  return findKind(variable) as Kind;
}

/** Of a variable that is one field. */
export function fieldKindOf(variable: Declared): FieldKind {
  return findKind(variable) as FieldKind;
}

/** Whether its value is one number, choice or flag. */
export function isScalar(variable: Declared): boolean {
  const kind = kindOf(variable);
  return 'isScalar' in kind && kind.isScalar === true;
}

/** A value of the variable, with only the `digits` of its reals that matter. */
export function roundValue(variable: Declared, value: unknown, digits: number): unknown {
  const member = (inner: Declared, each: unknown): unknown => roundValue(inner, each, digits);
  return kindOf(variable).round?.(variable, value, member, digits) ?? value;
}

/** It takes anything, even a list that holds itself. */
export function isTooDeep(variable: unknown, depth = 0): boolean {
  const kind = findKind(variable);
  if (!kind || !('membersOf' in kind)) return false;
  return (
    depth === MAX_NESTING ||
    kind.membersOf(variable as Declared).some(([member]) => isTooDeep(member, depth + 1))
  );
}

/** The variables in it that are one field each, and how often each is laid out. It takes anything that is not too deep. */
export function leavesOf(variable: unknown, copies = 1): [leaf: Declared, copies: number][] {
  const kind = findKind(variable);
  if (!kind) return [];
  if (!('membersOf' in kind)) return [[variable as Declared, copies]];
  return kind.membersOf(variable as Declared).flatMap(([member, each]) => leavesOf(member, copies * each));
}

/** What the variables take together, found without laying out the members of lists. */
export function sizeOf(variables: readonly Declared[]): { fields: number; bits: number; cells: number } {
  const size = { fields: 0, bits: 0, cells: 0 };
  for (const [leaf, copies] of variables.flatMap((variable) => leavesOf(variable))) {
    const { bits, cells } = fieldKindOf(leaf).createField(leaf, { name: '', from: 0, gene: 0, cell: 0 });
    size.fields += copies;
    size.bits += copies * bits;
    size.cells += copies * cells;
  }
  return size;
}

/** Lays variables out in their order. */
export function placeVariables(variables: Variables): PlacedVariable[] {
  let from = 0;
  return Object.entries(variables).map(([name, variable]) => {
    const { bits } = sizeOf([variable]);
    return { ...variable, name, from: (from += bits) - bits, bits };
  });
}

export function lengthOf(variables: readonly PlacedVariable[]): number {
  return variables.reduce((sum, { bits }) => sum + bits, 0);
}

/** Whether any has more values than a search can try. */
export function hasContinuous(variables: readonly Variable[] = []): boolean {
  return variables.some((each) => leavesOf(each).some(([leaf]) => fieldKindOf(leaf).isContinuous?.(leaf)));
}

/** Changes each list of choices or items that are not all plain. Gives the same array where there is none. */
export function mapItems<V extends Variable>(
  variables: readonly V[],
  change: (items: readonly unknown[]) => unknown[],
): V[] {
  return mapLeaves(variables, (leaf) => {
    const { itemsAt } = fieldKindOf(leaf);
    const items: unknown[] = itemsAt ? Object(leaf)[itemsAt] : [];
    return items.every(isPlain) ? leaf : { ...leaf, [itemsAt as string]: change(items) };
  });
}

/** Changes each variable that is one field. Gives the same array where none changes. */
export function mapLeaves<V extends Variable>(
  variables: readonly V[],
  change: (leaf: Declared) => Declared,
): V[] {
  const convert = <Each extends Declared>(variable: Each): Each => {
    const kind = kindOf(variable);
    if ('membersOf' in kind) {
      const members = new Map(kind.membersOf(variable).map(([member]) => [member, convert(member)]));
      if ([...members].every(([before, after]) => before === after)) return variable;
      return { ...variable, ...kind.redeclare(variable, (member) => members.get(member) ?? member) };
    }
    return change(variable) as Each;
  };
  const converted = variables.map(convert);
  return converted.some((each, index) => each !== variables[index]) ? converted : (variables as V[]);
}
