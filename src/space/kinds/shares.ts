// Weights that sum to 1, as reals that are divided by their sum. So any method for numbers searches them, and a weight can be 0.
import { sum } from 'd3-array';
import { checkArgumentCount, demand } from '../arguments.js';
import type { CompoundKind, Declared, Field } from '../field.js';
import { checkLimit, checkNames, MAX_VARIABLES } from '../limits.js';
import { real, type RealVariable } from './number.js';
import { listOf, refuse } from './shared.js';

/** Given weights may miss 1 by this much, as rounded ones do. */
const SLACK = 1e-3;

export interface SharesVariable<T = number[] | Record<string, number>> extends Declared<T> {
  kind: 'shares';
  length: number;
  names?: string[];
  of: RealVariable;
}

/** `count` numbers from 0 to 1 that sum to 1. */
export function shares(count: number): SharesVariable<number[]>;
/** For each name a number from 0 to 1, which together sum to 1, as in `shares(['stocks', 'bonds'])`. */
export function shares<const Name extends string>(
  names: readonly Name[],
): SharesVariable<Record<Name, number>>;
export function shares(parts: number | readonly string[]): SharesVariable {
  checkArgumentCount('shares(names)', arguments.length);
  const length = Array.isArray(parts) ? parts.length : (parts as number);
  demand(Number.isInteger(length) && length >= 1, 'shares needs a list of names, or their number.');
  checkLimit('The number of shares', length, MAX_VARIABLES, 'variables');
  const of = real(length === 1 ? 1 : 0, 1);
  if (typeof parts === 'number') return { kind: 'shares', length, of };
  const names = [...parts];
  const areNames = names.every((name) => typeof name === 'string') && new Set(names).size === length;
  demand(areNames, 'The names of shares must be strings, and all different.');
  checkNames(names, 'variables');
  return { kind: 'shares', length, names, of };
}

/** Changes amounts into weights. Those that already sum to 1, but for rounding, stay exactly as they are. */
function divideBySum(amounts: number[]): number[] {
  const { length } = amounts;
  let total = 0;
  for (let i = 0; i < length; i++) total += amounts[i];
  if (total === 0) return amounts.fill(1 / length);
  if (Math.abs(total - 1) > length * Number.EPSILON) for (let i = 0; i < length; i++) amounts[i] /= total;
  return amounts;
}

function byName<T>({ names }: SharesVariable, values: T[]): T[] | Record<string, T> {
  return names ? Object.fromEntries(names.map((name, i) => [name, values[i]])) : values;
}

/** Undefined unless it has the shape of the variable's values. */
function inOrder({ length, names }: SharesVariable, value: unknown): unknown[] | undefined {
  const members = names ? names.map((name) => Object(value)[name]) : listOf(value, length);
  return (names ? Object.keys(Object(value)) : members)?.length === length ? members : undefined;
}

export const SHARES: CompoundKind<SharesVariable> = {
  name: 'shares',
  redeclare({ length, names, of }, member) {
    const declared: SharesVariable = names ? shares(names) : shares(length);
    const { kind, min, max, log, step } = (of = member(of) as RealVariable);
    const isAmount = kind === 'real' && min === declared.of.min && max === 1 && !log && step === undefined;
    demand(isAmount, 'Declare shares with shares(count) or shares(names).');
    return { ...declared, of };
  },
  membersOf: ({ length, of }) => [[of, length]],
  round: (variable, value, member) =>
    byName(variable, inOrder(variable, value)?.map((weight) => member(variable.of, weight)) ?? []),
  compose(variable, name, add) {
    const { length, names, of } = variable;
    const fields = Array.from(
      { length },
      (_, i) => add(names ? `${name}.${names[i]}` : `${name}[${i}]`, of) as Field,
    );
    const [{ gene, scale }] = fields;
    const weightsOf = (genes: Float64Array): number[] => {
      const amounts: number[] = [];
      for (let i = 0; i < length; i++) amounts.push(scale.valueAt(genes[gene + i]) as number);
      return divideBySum(amounts);
    };
    return {
      createReader: () => (genes) => byName(variable, weightsOf(genes)),
      store(value, genes) {
        const given = inOrder(variable, value) as number[] | undefined;
        const areWeights = given?.every((weight) => typeof weight === 'number' && weight >= 0 && weight <= 1);
        if (!given || !areWeights || Math.abs(sum(given) - 1) > SLACK)
          refuse(
            name,
            value,
            `${names ? 'an object that gives its names' : `a list of ${length}`} numbers from 0 to 1 that sum to 1`,
          );
        fields.forEach((field, i) => field.store(given[i], genes));
      },
      normalise(genes) {
        weightsOf(genes).forEach((weight, i) => (genes[gene + i] = Math.round(weight * (scale.count - 1))));
      },
      nameChances: (chanceOf) =>
        byName(
          variable,
          fields.map((field) => field.nameChances(chanceOf)),
        ),
    };
  },
};
