// A solution as text, for Copy, Export and the lists of solutions.
import type { StartEvent } from '../records/events.js';
import { withNames } from '../space/value-names.js';
import { formatValue, MOST_DIGITS } from '../space/value-text.js';
import { valuesOfText } from '../space/values.js';
import { isScalar, type PlacedVariable } from '../space/variables.js';

export const ANSWER_FORMS = ['names', 'json', 'bits'] as const;
export type AnswerForm = (typeof ANSWER_FORMS)[number];
export const FORM_TITLES: Record<AnswerForm, string> = { names: 'Names', json: 'JSON', bits: 'Bits' };

type Naming = Pick<StartEvent, 'labels' | 'variables'>;

/** "depth = 7" for each variable, or else the label or the index of each bit that is set. */
export function namesOf({ labels, variables }: Naming, bits: string, digits = MOST_DIGITS): string[] {
  if (!variables) return [...bits].flatMap((bit, i) => (bit === '1' ? labels?.[i] || String(i) : []));
  return Object.entries(valuesOfText(withNames(variables), bits)).map(
    ([name, value]) => `${name} = ${formatValue(value, digits)}`,
  );
}

/** Each variable with its value as text. A choice that is an object has its JSON after its name. */
export function answerRows(
  variables: readonly PlacedVariable[],
  bits: string,
  digits: number,
): [string, string][] {
  const [values, names] = [variables, withNames(variables)].map((each) => valuesOfText(each, bits));
  return variables.map((variable) => {
    const { name } = variable;
    const json = isScalar(variable) && values[name] !== names[name] ? ` ${JSON.stringify(values[name])}` : '';
    return [name, formatValue(names[name], digits) + json];
  });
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
  return naming.variables || naming.labels ? namesOf(naming, bits, 6).join(', ') || 'none set' : bits;
}
