import { MAX_BITS } from '../checks.js';
import { type Clause, maxSat, type SoftClause, weightedMaxSat } from '../instances/max-sat.js';
import type { SizedProblem } from '../problem.js';
import { type FileText, Lines } from './lines.js';

/** SATLIB's files end with this line and a 0, which is not an empty clause. */
const END_MARK = '%';

interface Header {
  variables: number;
  clauses: number;
}

/** Reads DIMACS CNF as `maxSat`. */
export function readCnf(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text, END_MARK);
  lines.first();
  const header = readHeader(lines, 'cnf', '"p cnf VARIABLES CLAUSES"', 4);
  const clauses: Clause[] = [];
  if (lines.next()) readClauses(lines, header, (literals) => clauses.push(literals));
  if (clauses.length < header.clauses) lines.failShort(clauses.length, header.clauses, 'clauses');
  return maxSat({ variables: header.variables, clauses, name });
}

/** Reads WCNF as `weightedMaxSat`: with a `p wcnf` line, or in the form of 2022, where `h` marks a hard clause. */
export function readWcnf(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text, END_MARK);
  lines.first();
  const hasHeader = lines.fields[0].toLowerCase() === 'p';
  const header = hasHeader ? readHeader(lines, 'wcnf', '"p wcnf VARIABLES CLAUSES [TOP]"', 4, 5) : undefined;
  const top = header && lines.fields.length === 5 ? exactWeight(lines, lines.fields[4]) : Infinity;

  const soft: SoftClause[] = [];
  const hard: Clause[] = [];
  let variables = header?.variables ?? 0;
  let weight: number | 'hard';
  const readWeight = (field: string): void => {
    weight =
      field.toLowerCase() === 'h' || exactWeight(lines, field) >= top
        ? 'hard'
        : lines.decimal('A weight', field);
    if (weight !== 'hard' && weight > Number.MAX_SAFE_INTEGER)
      lines.fail('A soft weight must be below 2^53, or costs would be rounded.');
  };
  const add = (literals: Clause): void => {
    for (const literal of literals) variables = Math.max(variables, Math.abs(literal));
    if (weight === 'hard') hard.push(literals);
    else soft.push({ weight, literals });
  };
  if (!header || lines.next())
    readClauses(lines, header ?? { variables: MAX_BITS, clauses: Infinity }, add, readWeight);

  // Without a `p` line, only the comment that the MaxSAT Evaluation writes can show that lines are missing.
  const promised = header?.clauses ?? Number(/^c +"ncls": *(\d+)/m.exec(lines.text)?.[1] ?? 0);
  if (soft.length + hard.length < promised) lines.failShort(soft.length + hard.length, promised, 'clauses');
  if (variables === 0) lines.fail('The file has no variables.');
  return weightedMaxSat({ variables, soft, hard, name });
}

/** TOP may be near 2^63, where a number could not tell it from a soft weight. */
function exactWeight(lines: Lines, field: string): number | bigint {
  return /^\d{16,20}$/.test(field) ? BigInt(field) : lines.nonNegative('A weight', field);
}

function readHeader(lines: Lines, format: string, form: string, ...counts: number[]): Header {
  const [p, given = '', variables, clauses] = lines.fields;
  if (`${p} ${given}`.toLowerCase() !== `p ${format}`) lines.failExpecting(form);
  lines.expect(form, ...counts);
  return {
    variables: lines.whole('The number of variables', variables, 1, MAX_BITS),
    clauses: lines.whole('The number of clauses', clauses),
  };
}

/** Reads from the current line to the end. A clause ends at its 0, wherever the lines break. */
function readClauses(
  lines: Lines,
  { variables, clauses }: Header,
  add: (literals: Clause) => void,
  readWeight?: (field: string) => void,
): void {
  let count = 0;
  let open: number[] | undefined;
  do {
    for (const field of lines.fields) {
      if (!open) {
        if (count === clauses && field === '0' && lines.fields.length === 1) continue;
        if (count === clauses) lines.failLong(clauses, 'clauses');
        open = [];
        readWeight?.(field);
        if (readWeight) continue;
      }
      const literal = lines.whole('A literal', field, -variables, variables);
      if (literal !== 0) {
        open.push(literal);
        continue;
      }
      add(open);
      open = undefined;
      count++;
    }
  } while (lines.next());
  if (open) lines.fail('The last clause does not end with 0. The file may be truncated.');
}
