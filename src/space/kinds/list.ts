import { range } from 'd3-array';
import { checkArgumentCount, checkFields, demand } from '../arguments.js';
import type { CompoundKind, Declared, Field, Slot, Value } from '../field.js';
import { MAX_NESTING, MAX_VARIABLES, MAX_VARYING_LENGTH } from '../limits.js';
import { choice } from './choice.js';
import { listOf, refuse } from './shared.js';

export interface ListVariable<V extends Declared = Declared> extends Declared<Value<V>[]> {
  kind: 'list';
  /** Its greatest length, if it has a `min`. */
  length: number;
  min?: number;
  of: V;
}

/** `length` values of one kind, as in `list(50, choice(colours))`. With `{ min, max }`, the length is searched too. */
export function list<V extends Declared>(
  size: number | { min?: number; max: number },
  variable: V,
): ListVariable<V> {
  checkArgumentCount('list(length, variable)', arguments.length);
  const isRange = typeof size === 'object' && size !== null && !Array.isArray(size) && !('kind' in size);
  const { min = 0, max: length } = isRange
    ? checkedRange(size)
    : { min: size as number, max: size as number };
  demand(Number.isSafeInteger(length) && length >= 1, 'list needs its length first, as in list(50, flag()).');
  demand(typeof variable?.kind === 'string', 'list needs a variable second, as in list(50, flag()).');
  let count = length;
  for (let inner = Object(variable), depth = 1; inner.kind === 'list'; inner = Object(inner.of)) {
    demand(depth++ < MAX_NESTING, `Lists are nested beyond the limit of ${MAX_NESTING}.`);
    count *= inner.length;
  }
  demand(
    count <= MAX_VARIABLES,
    `list has ${count.toLocaleString('en')} variables, above the limit of ${MAX_VARIABLES.toLocaleString('en')}.`,
  );
  return { kind: 'list', length, ...(min < length && { min }), of: variable };
}

function checkedRange(size: { min?: number; max: number }): typeof size {
  checkFields("list's length, unless it is a number,", size, ['min', 'max']);
  const { min = 0, max } = size;
  demand(
    Number.isSafeInteger(min) && Number.isSafeInteger(max) && min >= 0 && min <= max && max >= 1,
    `A list cannot have from ${min} to ${max} members. Give whole numbers, as in list({ min: 1, max: 5 }, flag()).`,
  );
  demand(
    min === max || max <= MAX_VARYING_LENGTH,
    `A list of varying length has up to ${max.toLocaleString('en')} members, above the limit of ${MAX_VARYING_LENGTH.toLocaleString('en')}.`,
  );
  return size;
}

const lengthsOf = (min: number, max: number): Declared => choice(range(min, max + 1));

/** Every member has a guard, even one that is always there, since a removal before it moves it. */
function composeVarying(
  { length: max, min = 0, of }: ListVariable,
  name: string,
  add: Parameters<CompoundKind['compose']>[2],
): Slot {
  const selector = add(`${name}.length`, lengthsOf(min, max)) as Field;
  const slots = range(max).map((index) =>
    add(`${name}[${index}]`, of, { selector, from: Math.max(0, index + 1 - min), to: max - min }),
  );
  return {
    selector,
    isList: true,
    createReader() {
      const readers = slots.map((slot) => slot.createReader());
      return (genes) => {
        const values: unknown[] = [];
        for (let i = 0, length = min + genes[selector.gene]; i < length; i++) values.push(readers[i](genes));
        return values;
      };
    },
    store(value, genes) {
      const members = listOf(value, max);
      if (!members || members.length < min) refuse(name, value, `a list of ${min} to ${max} values`);
      genes[selector.gene] = members.length - min;
      members.forEach((member, index) => slots[index].store(member, genes));
    },
    nameChances: (chanceOf) => ({
      length: selector.nameChances(chanceOf),
      members: slots.map((slot) => slot.nameChances(chanceOf)),
    }),
  };
}

export const LIST: CompoundKind<ListVariable> = {
  name: 'list',
  redeclare: ({ length, min, of }, member) =>
    list(min === undefined ? length : { min, max: length }, member(of)),
  membersOf({ length, min, of }) {
    const isVarying = min !== undefined && min >= 0 && min < length && length <= MAX_VARYING_LENGTH;
    return isVarying
      ? [
          [lengthsOf(min, length), 1],
          [of, length],
        ]
      : [[of, length]];
  },
  round: ({ of }, value, member) => (value as unknown[]).map((each) => member(of, each)),
  compose(variable, name, add) {
    const { length, min, of } = variable;
    if (min !== undefined) return composeVarying(variable, name, add);
    const slots = Array.from({ length }, (_, index) => add(`${name}[${index}]`, of));
    return {
      createReader() {
        if (slots[0].createListReader) return slots[0].createListReader(length);
        const readers = slots.map((slot) => slot.createReader());
        return (genes) => readers.map((read) => read(genes));
      },
      store(value, genes) {
        const members = listOf(value, length);
        if (members?.length !== length) refuse(name, value, `a list of ${length} values`);
        members.forEach((member, index) => slots[index].store(member, genes));
      },
      nameChances: (chanceOf) => slots.map((slot) => slot.nameChances(chanceOf)),
    };
  },
};
