import { checkArgumentCount, demand } from '../arguments.js';
import type { CompoundKind, Declared, Value } from '../field.js';
import { MAX_NESTING, MAX_VARIABLES } from '../limits.js';
import { listOf, refuse } from './shared.js';

export interface ListVariable<V extends Declared = Declared> extends Declared<Value<V>[]> {
  kind: 'list';
  length: number;
  of: V;
}

/** `length` values of one kind, as in `list(50, choice(colours))`. */
export function list<V extends Declared>(length: number, variable: V): ListVariable<V> {
  checkArgumentCount('list(length, variable)', arguments.length);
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
  return { kind: 'list', length, of: variable };
}

export const LIST: CompoundKind<ListVariable> = {
  name: 'list',
  redeclare: ({ length, of }, member) => list(length, member(of)),
  membersOf: ({ length, of }) => [[of, length]],
  round: ({ of }, value, member) => (value as unknown[]).map((each) => member(of, each)),
  compose({ length, of }, name, add) {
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
