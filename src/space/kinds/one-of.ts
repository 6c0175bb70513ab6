// A choice whose branches have variables of their own.
import { checkArgumentCount, demand } from '../arguments.js';
import type { CompoundKind, Declared, Field, Value } from '../field.js';
import { shownItems } from '../items.js';
import { checkLimit, checkNames, MAX_VARIABLES } from '../limits.js';
import { quote } from '../usage-error.js';
import { choice } from './choice.js';
import { refuse } from './shared.js';

const EXAMPLE = 'oneOf({ svm: { c: real(1, 9) }, forest: { trees: integer(1, 99) } })';

type Branches = Record<string, Record<string, Declared>>;

/** The values of one branch, with its name as `kind`. */
type Chosen<B extends Branches> = {
  [Name in keyof B & (string | number)]: {
    -readonly [Key in 'kind' | keyof B[Name]]: Key extends keyof B[Name] ? Value<B[Name][Key]> : `${Name}`;
  };
}[keyof B & (string | number)];

interface Branch {
  name: string;
  variables: Record<string, Declared>;
}

export interface OneOfVariable<T = unknown> extends Declared<T> {
  kind: 'oneOf';
  branches: Branch[];
}

/** How many variables each holds. Branches can share one, so a few lines could stand for too many to go through. */
const sizes = new WeakMap<object, number>();

function countIn(variable: Declared): number {
  let [inner, copies] = [Object(variable), 1];
  for (; inner.kind === 'list' && copies <= MAX_VARIABLES; inner = Object(inner.of))
    copies *= Math.max(2, inner.length);
  return copies * (sizes.get(inner) ?? 1);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One of several branches, each with variables of its own. `oneOf({ svm: { c: real(1, 9) }, none: {} })` gives `{ kind: 'svm', c }` or `{ kind: 'none' }`. */
export function oneOf<const B extends Branches>(branches: B): OneOfVariable<Chosen<B>> {
  checkArgumentCount('oneOf(branches)', arguments.length);
  demand(
    isRecord(branches) && Object.keys(branches).length > 0,
    `oneOf needs an object with one branch or more, as in ${EXAMPLE}.`,
  );
  const entries = Object.entries(branches);
  checkNames(Object.keys(branches), 'variables');
  let size = 1;
  for (const [name, variables] of entries) {
    const branch = `The branch ${quote(name)} of oneOf`;
    demand(
      name !== 'kind',
      'oneOf cannot have a branch named kind, since kind tells which branch is chosen.',
    );
    demand(
      isRecord(variables) && typeof variables.kind !== 'string',
      `${branch} must be an object of variables by name, such as { c: real(1, 9) }, or {} for none.`,
    );
    demand(
      !Object.hasOwn(variables, 'kind'),
      `${branch} cannot have a variable named kind, since kind tells which branch is chosen. Rename it.`,
    );
    checkNames(Object.keys(variables), 'variables');
    for (const [key, variable] of Object.entries(variables)) {
      if (typeof variable?.kind !== 'string')
        demand(
          false,
          `${branch} has ${quote(variable)} as ${key}, which is no variable. For a fixed value, use choice([value]).`,
        );
      size += countIn(variable);
    }
  }
  checkLimit('The number of variables in oneOf', Math.max(size, entries.length), MAX_VARIABLES, 'variables');
  const declared: OneOfVariable<Chosen<B>> = {
    kind: 'oneOf',
    branches: entries.map(([name, variables]) => ({ name, variables: { ...variables } })),
  };
  sizes.set(declared, size);
  return declared;
}

function mapValues<T, U>(object: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

const selectorOf = (branches: Branch[]): Declared => choice(branches.map((branch) => branch?.name));

function branchOf({ branches }: OneOfVariable, value: unknown): Branch | undefined {
  return branches.find(({ name }) => name === Object(value).kind);
}

export const ONE_OF: CompoundKind<OneOfVariable> = {
  name: 'oneOf',
  redeclare({ branches }, member) {
    const isSound = (branch: Branch): boolean =>
      typeof branch?.name === 'string' && isRecord(branch.variables);
    const areSound = Array.isArray(branches) && branches.every(isSound);
    demand(
      areSound && new Set(branches.map(({ name }) => name)).size === branches.length,
      `Declare it as in ${EXAMPLE}.`,
    );
    return oneOf(
      Object.fromEntries(
        branches.map(({ name, variables }) => [name, mapValues(variables, (each) => member(each))]),
      ),
    );
  },
  membersOf({ branches }) {
    if (!Array.isArray(branches) || branches.length === 0) return [];
    const members = branches.flatMap((branch) => Object.values<Declared>(Object(branch?.variables)));
    return [selectorOf(branches), ...members].map((member) => [member, 1]);
  },
  round(variable, value, member) {
    const { name, variables } = branchOf(variable, value) as Branch;
    return { kind: name, ...mapValues(variables, (each, key) => member(each, Object(value)[key])) };
  },
  partsOf(variable, value) {
    const { name, variables } = branchOf(variable, value) as Branch;
    return [
      ['kind', selectorOf(variable.branches), name],
      ...Object.entries(variables).map(([key, each]): [string, Declared, unknown] => [
        `${name}.${key}`,
        each,
        Object(value)[key],
      ]),
    ];
  },
  compose(variable, name, add) {
    const { branches } = variable;
    const selector = add(`${name}.kind`, selectorOf(branches)) as Field;
    const slots = branches.map((branch, level) => {
      const guard = { selector, from: level, to: level };
      return mapValues(branch.variables, (each, key) => add(`${name}.${branch.name}.${key}`, each, guard));
    });
    return {
      selector,
      createReader() {
        const readers = slots.map((own) => Object.entries(mapValues(own, (slot) => slot.createReader())));
        const blanks = slots.map((own, level) => ({
          kind: branches[level].name,
          ...mapValues(own, () => null),
        }));
        return (genes) => {
          const level = genes[selector.gene];
          const values: Record<string, unknown> = { ...blanks[level] };
          for (const [key, read] of readers[level]) values[key] = read(genes);
          return values;
        };
      },
      store(value, genes) {
        const branch = branchOf(variable, value);
        const kinds = (): string => quote(shownItems(branches.map((each) => each.name)));
        if (!branch) refuse(name, value, `an object whose kind is one of ${kinds()}`);
        const level = (genes[selector.gene] = branches.indexOf(branch));
        const stray = Object.keys(Object(value)).find(
          (key) => key !== 'kind' && !Object.hasOwn(slots[level], key),
        );
        demand(
          stray === undefined,
          `${name} has no variable ${quote(stray)} in its branch ${quote(branch.name)}.`,
        );
        for (const [key, slot] of Object.entries(slots[level])) slot.store(Object(value)[key], genes);
      },
      nameChances: (chanceOf) => ({
        kind: selector.nameChances(chanceOf),
        ...Object.fromEntries(
          slots.map((own, level) => [
            branches[level].name,
            mapValues(own, (slot) => slot.nameChances(chanceOf)),
          ]),
        ),
      }),
    };
  },
};
