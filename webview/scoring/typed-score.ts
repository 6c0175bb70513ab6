// What a person types into the fields of one solution, as a score.
import type { Draft } from '../../src/protocol/scoring.js';
import type { Told } from '../../src/records/events.js';
import type { RunState } from '../../src/records/state.js';
import { quote } from '../../src/space/usage-error.js';

const FITNESS = 'fitness';
const VIOLATION = 'violation';
/** Before a rule's name, it keeps that apart from the objectives. */
const RULE = `${VIOLATION} of `;

const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** A thousand and more in one country, and a fraction in the next. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Why the text of a field cannot be recorded. */
export class Mistake extends Error {
  constructor(
    message: string,
    readonly field: string,
  ) {
    super(message);
  }
}

/** The keys of a solution's fields. All but that of a single fitness are their labels too. */
export interface Fields {
  /** A feasible solution must fill these. */
  scores: string[];
  /** One, unless the log's scores have an amount for each rule. */
  rules: string[];
  /** Those amounts are a list, and have no names. */
  isList?: boolean;
}

export function fieldsOf({ start, outside }: Pick<RunState, 'start' | 'outside'>): Fields {
  const scores = start.objectives?.map(({ name }) => name) ?? [FITNESS];
  for (const { score } of outside?.solutions ?? []) {
    const amounts = typeof score === 'object' && score[VIOLATION];
    if (amounts && typeof amounts === 'object')
      return {
        scores,
        rules: Object.keys(amounts).map((name) => RULE + name),
        isList: Array.isArray(amounts),
      };
  }
  return { scores, rules: [VIOLATION] };
}

/** Throws a `Mistake`. A solution that breaks a rule needs no other number, and a rule that is left empty holds. */
export function readScore(texts: Draft['texts'], { scores, rules, isList }: Fields): Told {
  const textOf = (field: string): string => texts[field]?.trim() ?? '';
  if (scores.some((field) => textOf(field).toLowerCase() === 'failed')) return 'failed';
  const typed = scores.filter(textOf).map((field) => [field, readNumber(textOf(field), field)] as const);
  const amounts = rules.map((field) => readNumber(textOf(field) || '0', field));
  const empty = scores.find((field) => !textOf(field));
  if (empty !== undefined && !amounts.some((amount) => amount > 0))
    throw new Mistake(`Type a number${scores.length > 1 ? ` for ${empty}` : ''}, or choose Failed.`, empty);
  const given = Object.fromEntries(typed);
  if (rules[0] === VIOLATION) {
    if (textOf(VIOLATION)) return { ...given, violation: amounts[0] };
    return scores.length > 1 ? given : typed[0][1];
  }
  const named = rules.map((field, r) => [field.slice(RULE.length), amounts[r]]);
  return { ...given, violation: isList ? amounts : Object.fromEntries(named) };
}

function readNumber(typed: string, field: string): number {
  const text = typed.replaceAll('−', '-');
  if (AMBIGUOUS.test(text)) {
    const [whole, fraction] = [text.replace(',', ''), text.replace(',', '.')];
    throw new Mistake(`${text} can be read in two ways. Type ${whole} or ${fraction}.`, field);
  }
  if (!NUMBER.test(text)) {
    const advice = 'Type one such as 7.5, 7,5 or 1200, with no unit and nothing between the thousands.';
    throw new Mistake(`${quote(typed)} is not a number. ${advice}`, field);
  }
  const value = Number(text.replace(',', '.'));
  if (!Number.isFinite(value)) throw new Mistake(`${quote(typed)} is too large.`, field);
  return value;
}

/** The texts that give this score. */
export function textsOf(score: Told, { scores }: Fields): Record<string, string> {
  if (typeof score !== 'object') return { [scores[0]]: String(score) };
  const entries = Object.entries(score).flatMap(([field, value]) =>
    value && typeof value === 'object'
      ? Object.entries(value).map(([name, amount]) => [RULE + name, String(amount)])
      : [[field, String(value)]],
  );
  return Object.fromEntries(entries);
}

/** Such as "7.5", "failed" or "cost = 3, taste = 8, violation = 2". */
export function describeScore(score: Told, fields: Fields): string {
  if (typeof score !== 'object') return String(score);
  return Object.entries(textsOf(score, fields))
    .map(([field, text]) => (field === FITNESS && fields.scores.length === 1 ? text : `${field} = ${text}`))
    .join(', ');
}
