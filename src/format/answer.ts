// A solution as text, for Copy, Export and the lists of solutions.
import type { StartEvent } from '../records/events.js';
import type { Declared } from '../space/field.js';
import { LIST } from '../space/kinds/list.js';
import { PARTITION } from '../space/kinds/partition.js';
import { withNames } from '../space/value-names.js';
import { formatValue, MOST_DIGITS } from '../space/value-text.js';
import { valuesOfText } from '../space/values.js';
import { isScalar, kindOf, type PlacedVariable, roundValue } from '../space/variables.js';

export const ANSWER_FORMS = ['names', 'json', 'bits'] as const;
export type AnswerForm = (typeof ANSWER_FORMS)[number];
export const FORM_TITLES: Record<AnswerForm, string> = { names: 'Names', json: 'JSON', bits: 'Bits' };

type Naming = Pick<StartEvent, 'labels' | 'variables'>;

/** Of a real in an answer, and in a list of solutions. Near a smooth optimum, a fitness cannot tell a ninth digit. */
const DIGITS = { answer: 8, listed: 6 };
/** The most cells of an answer that is shown as a table, and the most characters in one. */
const TABLE = { cells: 2000, characters: 40 };
/** Up to this many groups of a partition have a row each. */
const MOST_GROUP_ROWS = 50;

/** "depth = 7" for each variable, or else the label or the index of each bit that is set. Without `digits`, numbers are in full. */
export function namesOf({ labels, variables }: Naming, bits: string, digits?: number): string[] {
  if (!variables) return [...bits].flatMap((bit, i) => (bit === '1' ? labels?.[i] || String(i) : []));
  const values = valuesOfText(withNames(variables), bits);
  return variables
    .flatMap((variable) => rowsOf(variable.name, variable, values[variable.name], digits))
    .map((row) => row.join(' = '));
}

/** A table also has the text of each of its `cells`, row by row. */
export type AnswerRow = [name: string, text: string, cells?: string[][]];

/** Each variable with its value as text. A choice that is an object has its JSON after its name. */
export function answerRows(variables: readonly PlacedVariable[], bits: string): AnswerRow[] {
  const [values, names] = [variables, withNames(variables)].map((each) => valuesOfText(each, bits));
  return variables.flatMap((variable) => {
    const { name } = variable;
    if (kindOf(variable) === PARTITION && (names[name] as unknown[]).length <= MOST_GROUP_ROWS)
      return (names[name] as unknown[]).map((group, g): AnswerRow => [
        `${name}[${g}]`,
        formatValue(group, MOST_DIGITS),
      ]);
    const json = isScalar(variable) && values[name] !== names[name] ? ` ${JSON.stringify(values[name])}` : '';
    const cells = cellsOf(variable, names[name]);
    return rowsOf(name, variable, names[name], DIGITS.answer).map(([label, text]): AnswerRow =>
      cells ? [label, text, cells] : [label, text + json],
    );
  });
}

/** Only for a list of lists of one length that is small enough to read. */
function cellsOf(variable: Declared, value: unknown): string[][] | undefined {
  if (kindOf(variable) !== LIST) return undefined;
  const rows = value as unknown[][];
  const isTable = rows.length > 1 && rows.every((row) => Array.isArray(row) && row.length === rows[0].length);
  if (!isTable || rows[0].length < 2 || rows.length * rows[0].length > TABLE.cells) return undefined;
  const rounded = roundValue(variable, value, DIGITS.answer) as unknown[][];
  const cells = rounded.map((row) => row.map((cell) => formatValue(cell, MOST_DIGITS)));
  return cells.flat().every(({ length }) => length <= TABLE.characters) ? cells : undefined;
}

/** A value with named parts has a row for each. */
function rowsOf(name: string, variable: Declared, value: unknown, digits?: number): [string, string][] {
  const parts = kindOf(variable).partsOf?.(variable, value);
  if (parts) return parts.flatMap(([part, inner, each]) => rowsOf(`${name}.${part}`, inner, each, digits));
  const shown = digits === undefined ? value : roundValue(variable, value, digits);
  if (typeof shown !== 'object' || shown === null || Array.isArray(shown))
    return [[name, formatValue(shown, MOST_DIGITS)]];
  return Object.entries(shown).map(([part, each]) => [`${name}.${part}`, formatValue(each, MOST_DIGITS)]);
}

/** The JSON is what `fitness` receives, and so what `start` takes. */
export function answerAs(form: AnswerForm, naming: Naming, bits: string): string {
  if (form === 'bits') return bits;
  if (form === 'names') return namesOf(naming, bits).join('\n');
  return naming.variables
    ? JSON.stringify(valuesOfText(naming.variables, bits), null, 2)
    : `[${[...bits].join(', ')}]`;
}

/** One line: by name where the problem has names, and otherwise the bits. */
export function describeSolution(naming: Naming, bits: string): string {
  return naming.variables || naming.labels
    ? namesOf(naming, bits, DIGITS.listed).join(', ') || 'none set'
    : bits;
}
