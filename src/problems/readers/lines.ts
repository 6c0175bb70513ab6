import { isWhole, notWhole, shown } from '../checks.js';

/** A file's text, or its bytes in UTF-8. */
export type FileText = string | Uint8Array;

/** A truncated or malformed problem file. */
export class ProblemFileError extends Error {
  override readonly name = 'ProblemFileError';

  /** `line` counts from 1. */
  constructor(
    readonly line: number,
    reason: string,
  ) {
    super(`Line ${line}: ${reason}`);
  }
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const COMMENT = /^(c(?![a-z])|#|%|\/\/)/i;

/** Walks through the lines that hold data. Every error names the current line. */
export class Lines {
  /** The current line's number; at the end, that of the last line with data. */
  number = 1;
  fields: string[] = [];
  readonly text: string;
  private readonly lines: string[];
  private passed = 0;

  /** Nothing is read from a line that equals `endMark` onwards. */
  constructor(
    file: FileText,
    private readonly endMark?: string,
  ) {
    if (typeof file !== 'string' && !ArrayBuffer.isView(file))
      throw new TypeError(`A reader takes the text of a file, not ${shown(file)}.`);
    this.text = typeof file === 'string' ? file : new TextDecoder().decode(file);
    this.lines = this.text.split(/\r\n?|\n/);
  }

  /** Moves on, and says whether there was a line to move to. */
  next(): boolean {
    while (this.passed < this.lines.length) {
      const line = this.lines[this.passed++].trim();
      if (line === this.endMark && this.fields.length > 0) this.passed = this.lines.length;
      const fields = COMMENT.test(line) ? [] : fieldsOf(line);
      if (fields.length === 0) continue;
      [this.number, this.fields] = [this.passed, fields];
      if (line.includes('\0')) this.fail('This is not UTF-8 text. Unpack the file, or save it as UTF-8.');
      return true;
    }
    return false;
  }

  first(): void {
    if (!this.next()) this.fail('The file has no data.');
  }

  fail(reason: string): never {
    throw new ProblemFileError(this.number, reason);
  }

  failExpecting(form: string): never {
    const looksLikePath = this.lines.length === 1 && /[/\\]|\.[a-z]+$/i.test(this.text);
    const hint = looksLikePath ? " A reader takes a file's text, not its path." : '';
    this.fail(`Expected ${form}, but found ${shown(this.fields.join(' '))}.${hint}`);
  }

  /** The fields, which must be as many as one of `counts`. */
  expect(form: string, ...counts: number[]): string[] {
    if (!counts.includes(this.fields.length)) this.failExpecting(form);
    return this.fields;
  }

  /** Visits the `count` lines that a header promised. Nothing is allocated on the header's word. */
  rows<Row>(count: number, noun: string, read: () => Row): Row[] {
    const rows: Row[] = [];
    while (rows.length < count) {
      if (!this.next()) this.failShort(rows.length, count, noun);
      rows.push(read());
    }
    return rows;
  }

  failShort(found: number, promised: number, noun: string): never {
    this.fail(`The file ends after ${found} of the ${promised} ${noun} in its header. It may be truncated.`);
  }

  failLong(promised: number, noun: string): never {
    this.fail(`There are more ${noun} than the ${promised} in the header.`);
  }

  decimal(name: string, field: string): number {
    const value = numberOf(field);
    const hint = field.includes(',') ? ' Use a decimal point, and no thousands separator.' : '';
    if (!Number.isFinite(value)) this.fail(`${name} must be a number, not ${shown(field)}.${hint}`);
    return value;
  }

  nonNegative(name: string, field: string): number {
    const value = this.decimal(name, field);
    if (value < 0) this.fail(`${name} must not be negative, but is ${value}.`);
    return value;
  }

  whole(name: string, field: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
    const value = numberOf(field);
    if (!isWhole(value, least, most)) this.fail(notWhole(name, field, least, most));
    return value;
  }
}

function numberOf(field: string): number {
  const text = field.replace('\u2212', '-');
  return DECIMAL.test(text) ? Number(text) : NaN;
}

/** A comma separates only where nothing else does, or before a space, so that "1,5" is never split silently. */
function fieldsOf(line: string): string[] {
  const spaced = line
    .split('#', 1)[0]
    .split(/,?[\s;]/)
    .filter(Boolean);
  const fields = spaced.length === 1 ? spaced[0].split(',') : spaced;
  while (fields.at(-1) === '') fields.pop();
  return fields.map((field) => field.replace(/^"(.*)"$/, '$1'));
}
