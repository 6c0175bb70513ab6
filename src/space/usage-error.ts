import { cut } from './cut.js';

/** A wrong option or export, found before any search. */
export class UsageError extends Error {
  override readonly name = 'UsageError';

  /** `subject` is the name at fault, by which a front end finds the user's line. */
  constructor(
    message: string,
    readonly subject?: string,
  ) {
    super(message);
  }
}

/** A function of the user's returned something that cannot be used. `subject` is its name, as in 'mine.ask'. */
export class BadValueError extends TypeError {
  constructor(
    message: string,
    readonly subject: string,
  ) {
    super(message);
  }
}

/** A NaN may depend on the input, so `onFailure` can skip it. `finding` says where it was, as in 'fitness returned NaN'. */
export class NotANumberError extends BadValueError {
  constructor(
    readonly finding: string,
    subject: string,
  ) {
    super(`${finding}, but it must return a number.`, subject);
  }
}

/** As `quote`, with the type of a value that could pass for a number. */
export function quoteWithType(value: unknown): string {
  return (
    (['string', 'boolean', 'bigint'].includes(typeof value) ? `the ${typeof value} ` : '') + quote(value)
  );
}

/** A user's value as it would be typed, cut short for a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return `'${cut(value, 60)}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) {
    const items = value.slice(0, 6).map((item) => (Array.isArray(item) ? '[…]' : quote(item)));
    return `[${items.join(', ')}${value.length > 6 ? ', …' : ''}]`;
  }
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** A grid's value as a cell's name has it. Trials' seeds follow from those names, so it must not change. */
export function formatSetting(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) return `[${value.join(' ')}]`;
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
