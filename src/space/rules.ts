// What a `violation` may be, and how it becomes amounts in a fixed order.
import { BadValueError, NotANumberError, quote, quoteWithType } from './usage-error.js';

export const MAX_RULES = 1000;
/** Characters in the name of a rule: each record of a new best holds them all. */
export const MAX_RULE_NAME = 200;

/** One amount, or one for each rule, in a list or by name. A rule holds where its amount is 0 or less. */
export type Violation = number | ArrayLike<number> | { readonly [rule: string]: number };

/** What `fitness` returns. */
export type Score =
  | number
  | {
      /** Ignored where a rule is broken, and may then be missing. */
      fitness?: number | null;
      /** One amount, a list, or `{ name: amount }`. A rule holds where its amount is 0 or less. */
      violation?: Violation;
    };

/** The amount of each rule, as the problem gave them. */
export type Violations = number[] | Record<string, number>;

/** Which rules there are. Every call must give the same ones. */
export type RuleSet = { form: 'number' | 'list'; count: number } | NamedRules;

interface NamedRules {
  form: 'named';
  count: number;
  /** Sorted, as the amounts are. */
  names: readonly string[];
  /** In the user's order. */
  written: readonly string[];
}

const ONE_NUMBER: RuleSet = { form: 'number', count: 1 };

/** Reads the violations of one function, and holds each to the rules of the first. */
export class RuleReader {
  rules?: RuleSet = undefined;

  /** `subject` is the function at fault, and `lead` starts a message, as in 'violation returned'. */
  constructor(
    private readonly subject: string,
    public lead = `${subject} returned`,
  ) {}

  /** A copy of the amounts, in an order that does not depend on the order of the keys. */
  read(value: unknown): number[] {
    if (typeof value === 'number') return [this.readNumber(value)];
    if (isList(value)) return this.readList(value);
    if (isRecord(value)) return this.readNamed(value);
    const hint = value === undefined ? ' Is a return missing?' : '';
    const what =
      value instanceof Map ? 'a Map' : value instanceof Set ? 'a Set' : quoteWithType(value as unknown);
    return this.refuse(`${what}, but it must return a number, a list of them or { name: amount }.${hint}`);
  }

  readNumber(value: number): number {
    if (Number.isNaN(value)) this.refuseAmount(value, '');
    if (this.rules !== ONE_NUMBER) this.expect(ONE_NUMBER);
    return value;
  }

  /** Throws unless these are the rules of the first call. */
  expect(rules: RuleSet): void {
    const first = (this.rules ??= rules);
    const change = first === rules ? undefined : describeChange(first, rules);
    if (change)
      this.refuse(`${change}. Every call must give the same rules, with 0 or less for one that holds.`);
  }

  private readList(list: ArrayLike<unknown>): number[] {
    const { length } = list;
    this.checkCount(length);
    const amounts: number[] = [];
    for (let i = 0; i < length; i++) {
      const amount = list[i];
      amounts.push(isAmount(amount) ? amount : this.refuseAmount(amount, ` for rule [${i}]`));
    }
    if (this.rules?.form !== 'list' || this.rules.count !== length)
      this.expect({ form: 'list', count: length });
    return amounts;
  }

  private readNamed(record: Record<string, unknown>): number[] {
    const keys = Object.keys(record);
    let rules = this.rules?.form === 'named' ? this.rules : undefined;
    if (!rules || !areEqual(keys, rules.written)) {
      this.checkCount(keys.length);
      const long = keys.find(({ length }) => length > MAX_RULE_NAME);
      if (long)
        this.refuse(`the rule ${quote(long)}, whose name is above the limit of ${MAX_RULE_NAME} characters.`);
      rules = namedRules(keys);
      this.expect(rules);
    }
    const amounts: number[] = [];
    for (const name of rules.names) {
      const amount = record[name];
      amounts.push(isAmount(amount) ? amount : this.refuseAmount(amount, ` for the rule ${quote(name)}`));
    }
    return amounts;
  }

  private checkCount(count: number): void {
    if (count <= MAX_RULES) return;
    const [found, most] = [count, MAX_RULES].map((each) => each.toLocaleString('en'));
    this.refuse(
      `${found} rules, above the limit of ${most}. Add up the amounts above 0 of rules that are alike.`,
    );
  }

  private refuseAmount(amount: unknown, place: string): never {
    if (typeof amount === 'number') throw new NotANumberError(`${this.lead} NaN${place}`, this.subject);
    const hint = isList(amount)
      ? ' Give each of them a place of its own, or add up those above 0.'
      : typeof amount === 'boolean'
        ? ' Give 0 or less where the rule holds, and otherwise how far it is from that.'
        : '';
    return this.refuse(`${quoteWithType(amount)}${place}, but an amount must be a number.${hint}`);
  }

  private refuse(fault: string): never {
    throw new BadValueError(`${this.lead} ${fault}`, this.subject);
  }
}

/** The violation of a solution: the sum of its amounts above 0. */
export function totalOf(amounts: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < amounts.length; i++) if (amounts[i] > 0) total += amounts[i];
  return total;
}

/** The amounts in the shape that the problem gave them. A single number has no more to say than the total. */
export function violationsOf(rules: RuleSet, amounts: readonly number[]): Violations | undefined {
  if (rules.form !== 'named') return rules.form === 'list' ? [...amounts] : undefined;
  const places = new Map(rules.names.map((name, place) => [name, place]));
  return Object.fromEntries(rules.written.map((name) => [name, amounts[places.get(name) as number]]));
}

export function rulesOf(violations: Violations): RuleSet {
  return Array.isArray(violations)
    ? { form: 'list', count: violations.length }
    : namedRules(Object.keys(violations));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function namedRules(written: string[]): NamedRules {
  return { form: 'named', count: written.length, names: [...written].sort(), written };
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function isAmount(value: unknown): value is number {
  return typeof value === 'number' && !Number.isNaN(value);
}

function areEqual(first: readonly string[], second: readonly string[]): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

function describeChange(before: RuleSet, now: RuleSet): string | undefined {
  if (before.form === 'named' && now.form === 'named') {
    if (areEqual(before.names, now.names)) return undefined;
    const added = now.names.find((name) => !before.names.includes(name));
    if (added !== undefined) return `the rule ${quote(added)}, which an earlier call did not have`;
    return `no rule ${quote(before.names.find((name) => !now.names.includes(name)))}, which an earlier call had`;
  }
  if (before.form === now.form && before.count === now.count) return undefined;
  const [earlier, present] = [before, now].map(
    ({ form, count }) => ({ number: 'one number', list: `a list of ${count}`, named: 'rules by name' })[form],
  );
  return `${present}, after ${earlier} in an earlier call`;
}

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}
