// A line that a `program` printed.

/** The parts of an object are checked as those from any `fitness` are. */
export type Printed = number | object;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** A string, which is passed over, or one of the words that Python's `json` writes and JSON lacks. */
const STRING_OR_WORD = /"(?:[^"\\]|\\.)*"?|Infinity|NaN/g;
/** Stands for NaN while the line is parsed. */
const NAN = '\0NaN';

export function isJson(line: string): boolean {
  return line.trimStart().startsWith('{');
}

/** Undefined if the line is no answer. */
export function answerOf(line: string): Printed | undefined {
  return isJson(line) ? objectOf(line) : numberOf(line);
}

/** As Python, R, C and Julia print numbers. */
function numberOf(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number(text);
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return /^([+-]?nan|na)$/i.test(text) ? NaN : undefined;
}

function objectOf(line: string): object | undefined {
  const json = line.replace(STRING_OR_WORD, (word) =>
    word === 'Infinity' ? '1e999' : word === 'NaN' ? JSON.stringify(NAN) : word,
  );
  try {
    return JSON.parse(json, (_key, value: unknown) => (value === NAN ? NaN : value)) as object;
  } catch {
    return undefined;
  }
}
