// Scored solutions from a table, as a spreadsheet or an export saves it.
import { checkHistorySize, type ScoredShape } from '../../problem/history.js';
import { formatBits } from '../../space/bits.js';
import type { GivenScore } from '../../space/given.js';
import { SearchSpace } from '../../space/search-space.js';
import { quote } from '../../space/usage-error.js';
import { CellNumbers } from './cell-numbers.js';
import { bitOf, createCellStore, isWrittenAsNumber } from './cell-values.js';
import { loosely } from './columns.js';
import { asUtf8, findHeading, type Heading, type Row, visitRows } from './table.js';

/** What people, programs and spreadsheets write for a score that could not be had. */
const FAILED = /^(fail(ed|ure)?|error|nan|n\/?a|null|none|#[\w/]+[!?]?)$/;

export interface ReadRows {
  rows: GivenScore[];
  /** Why each of the others was left out. */
  leftOut: string[];
}

/** A row with only the cells that are read. Plain bits are read at once, since their cells would fill the memory. */
interface Kept {
  line: number;
  inputs: string | string[];
  scores: string[];
  violation: string;
  status: string;
}

/** Throws an error that names the line and the column of the first row that does not fit. */
export function historyFromCsv(bytes: Buffer, shape: ScoredShape): ReadRows {
  const text = asUtf8(bytes);
  const reader = new RowReader(findHeading(text, shape), shape);
  visitRows(text, reader.heading.separator, (row) => reader.take(row));
  return reader.finish();
}

class RowReader {
  private readonly kept: Kept[] = [];
  private readonly leftOut: string[] = [];
  private readonly numbers: CellNumbers;
  /** The variables whose cells are numbers, by their places. */
  private readonly numeric: number[];
  /** The cells of the first row, which may end in more separators than the headings do. */
  private width?: number;

  constructor(
    readonly heading: Heading,
    private readonly shape: ScoredShape,
  ) {
    this.numbers = new CellNumbers(heading.separator);
    this.numeric = shape.variables?.flatMap((variable, v) => (isWrittenAsNumber(variable) ? v : [])) ?? [];
  }

  take({ cells, line }: Row): void {
    const { heading, shape } = this;
    const { columns, cells: headings } = heading;
    const at = (column: number): string => cells[column] ?? '';
    if (line <= heading.line || headings.every((name, column) => name === at(column))) return;
    checkHistorySize(this.kept.length + this.leftOut.length + 1, shape.bits);
    const [inputs, scores] = [columns.inputs.map(at), columns.scores.map(at)];
    const [violation, status] = [at(columns.violation).trim(), loosely(at(columns.status))];
    const isBlank = (cell: string): boolean => cell.trim() === '';
    const isRuledOut =
      ['failed', 'infeasible'].includes(status) || /[1-9]|inf/i.test(violation.replace(/^-.*/, ''));
    if (scores.every(isBlank) && !isRuledOut) return void this.leftOut.push(`Line ${line} has no score.`);
    if (inputs.every(isBlank) && status === '') return void this.leftOut.push(`Line ${line} has no values.`);

    this.width ??= Math.max(cells.length, headings.length);
    if (cells.length > this.width || !cells.slice(headings.length).every(isBlank))
      throw new Error(
        `Line ${line} has ${cells.length} cells, but there are ${headings.length} headings. A cell that holds ${quote(heading.separator)} needs quotation marks.`,
      );
    for (const cell of [...this.numeric.map((v) => inputs[v]), ...scores, violation]) this.numbers.note(cell);
    const bitAt = (cell: string, bit: number): string =>
      cell === '0' || cell === '1' ? cell : this.within(line, columns.inputs[bit], () => bitOf(cell));
    this.kept.push({
      line,
      inputs: shape.variables ? inputs : inputs.map(bitAt).join(''),
      scores,
      violation,
      status,
    });
  }

  finish(): ReadRows {
    const { variables } = this.shape;
    const space = variables && new SearchSpace(variables);
    const stores = space?.variables.map((variable, v) =>
      createCellStore(variable, space.slots[v], this.numbers),
    );
    const stringOf = ({ line, inputs }: Kept): string => {
      if (!space || !stores) return inputs as string;
      const [genes, string] = [new Float64Array(space.genes), new Uint8Array(space.bits)];
      stores.forEach((store, v) =>
        this.within(line, this.heading.columns.inputs[v], () => store(inputs[v], genes)),
      );
      space.write(genes, string);
      space.tidy(string);
      return formatBits(string);
    };
    return {
      rows: this.kept.map((row) => ({ bits: stringOf(row), ...this.outcomeOf(row) })),
      leftOut: this.leftOut,
    };
  }

  private outcomeOf({ line, scores, violation, status }: Kept): Omit<GivenScore, 'bits'> {
    const { columns } = this.heading;
    const numberIn = (cell: string, column: number, isFinite = false): number =>
      this.within(line, column, () => {
        const number = this.numbers.read(cell);
        if (isFinite ? Number.isFinite(number) : !Number.isNaN(number)) return number;
        throw new Error(`It must be a ${isFinite ? 'finite ' : ''}number, or failed, not ${quote(cell)}.`);
      });
    if (status === 'failed' || FAILED.test(loosely(violation))) return { violation: Infinity };
    const amount =
      violation === '' ? Number(status === 'infeasible') : numberIn(violation, columns.violation);
    if (amount > 0) return { violation: amount };
    if (scores.some((cell) => FAILED.test(loosely(cell)))) return { violation: Infinity };
    return {
      scores: scores.map((cell, k) => numberIn(cell, columns.scores[k], scores.length > 1)),
      violation: 0,
      ...(violation === '' && { isUnchecked: true }),
    };
  }

  private within<T>(line: number, column: number, read: () => T): T {
    try {
      return read();
    } catch (error) {
      const place = `Line ${line}, column ${column + 1} (${quote(this.heading.cells[column])})`;
      throw new Error(`${place}: ${(error as Error).message}`, { cause: error });
    }
  }
}
