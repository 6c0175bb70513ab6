// What a log leaves out or shortens outside its vectors. Each of these would be megabytes for a large problem.
import { range } from 'd3-array';
import { withLabels } from '../../problem/check-variables.js';
import { LOG_FORMAT, type StartEvent } from '../../records/events.js';
import { decode, startEvent, wrongField } from '../../records/schemas.js';
import { MAX_CHOICES } from '../../space/limits.js';
import { bitsToBytes, bytesToBits, isPacked, VectorChain } from './vectors.js';

type Fields = Record<string, unknown>;

/** Up to this length, a string of bits or a list of the numbers from 0 is written out. */
const PLAIN_UP_TO = 10_000;
/** By the type of record, the fields that hold a solution or a list of them. The answer, `end.best`, stays plain. */
const SOLUTIONS: Partial<Record<string, string[]>> = {
  checkpoint: ['best', 'top', 'witnesses'],
  end: ['top'],
};

const isLongCount = (items: unknown): items is number[] =>
  Array.isArray(items) && items.length > PLAIN_UP_TO && items.every((item, index) => item === index);

/** Without the labels that follow from its variables, and with their number in place of the items 0 … n − 1. */
export function compactStart(start: StartEvent): object {
  if (!start.variables || start.format < LOG_FORMAT) return start;
  const variables = start.variables.map((variable) =>
    'items' in variable && isLongCount(variable.items)
      ? { ...variable, items: variable.items.length }
      : variable,
  );
  return { ...start, labels: undefined, variables };
}

/** Throws if the record is damaged. */
export function expandStart(record: Fields): StartEvent {
  let left = MAX_CHOICES;
  const expand = (variable: unknown): unknown => {
    const { items } = Object(variable);
    if (typeof items !== 'number') return variable;
    if (items < 0 || (left -= items) < 0) throw wrongField('variables');
    return { ...(variable as Fields), items: range(items) };
  };
  const { variables } = record;
  return withLabels(
    decode(startEvent, Array.isArray(variables) ? { ...record, variables: variables.map(expand) } : record),
  );
}

export function packSolutions(record: Fields): void {
  changeStrings(record, (bits) =>
    typeof bits === 'string' && bits.length > PLAIN_UP_TO ? new VectorChain().pack(bitsToBytes(bits)) : bits,
  );
}

/** Throws if one is damaged. */
export function unpackSolutions(record: Fields, length: number): void {
  changeStrings(record, (bits, name) => {
    if (!isPacked(bits)) return bits;
    try {
      return bytesToBits(new VectorChain().unpack(bits, Uint8Array, Math.ceil(length / 8)), length);
    } catch {
      throw wrongField(name);
    }
  });
}

/** It replaces fields of `record`, and changes nothing below them. */
function changeStrings(record: Fields, change: (bits: unknown, name: string) => unknown): void {
  for (const name of SOLUTIONS[record.type as string] ?? []) {
    const changed = (solution: unknown): unknown =>
      solution instanceof Object && 'bits' in solution
        ? { ...solution, bits: change(solution.bits, name) }
        : solution;
    const value = record[name];
    if (value) record[name] = Array.isArray(value) ? value.map(changed) : changed(value);
  }
}
