// Finds the table in a CSV file: its separator, its row of headings, and the rows below that.
import { isUtf8 } from 'node:buffer';
import { CsvError, parse } from 'csv-parse/sync';
import type { ScoredShape } from '../../problem/history.js';
import { quote } from '../../space/usage-error.js';
import { type Columns, findColumns, inputNamesOf } from './columns.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** The headings are among this many of the first rows that are not empty. */
const MOST_TITLE_ROWS = 30;
const LISTED = 8;

export interface Row {
  cells: string[];
  /** On which it begins, from 1. */
  line: number;
}

export interface Heading extends Row {
  separator: string;
  columns: Columns;
}

/** From any of the encodings in which spreadsheets save. */
export function asUtf8(bytes: Buffer): Buffer {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  if (!marked && isUtf8(bytes)) return bytes;
  return Buffer.from(new TextDecoder(marked ?? 'windows-1252').decode(bytes));
}

/** Visits the first `most` rows that are not empty. */
export function visitRows(text: Buffer, separator: string, visit: (row: Row) => void, most = Infinity): void {
  let [line, count] = [1, 0];
  const enough = new Error();
  try {
    parse(text, {
      bom: true,
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells) {
        if (cells.some((cell) => cell.trim() !== '')) {
          visit({ cells, line });
          if (++count >= most) throw enough;
        }
        for (const cell of cells) if (cell.length > 1) line += cell.match(/\r\n?|\n/g)?.length ?? 0;
        line++;
        return null;
      },
    });
  } catch (error) {
    if (error === enough) return;
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'opens a quotation mark that nothing closes' : 'is not CSV';
    throw new SyntaxError(`Line ${line} ${cause}.`, { cause: error });
  }
}

/** The first row that names every variable and score, under any separator. */
export function findHeading(text: Buffer, shape: ScoredShape): Heading {
  const names = inputNamesOf(shape);
  let nearest: Heading | undefined;
  let unreadable: SyntaxError | undefined;
  for (const separator of SEPARATORS) {
    const consider = (row: Row): void => {
      if (nearest?.columns.missing.length === 0) return;
      const columns = findColumns(row.cells, shape, names);
      const lead = nearest && nearest.columns.missing.length - columns.missing.length;
      if (!nearest || (lead || row.cells.length - nearest.cells.length) > 0)
        nearest = { ...row, separator, columns };
    };
    try {
      visitRows(text, separator, consider, MOST_TITLE_ROWS);
    } catch (error) {
      unreadable ??= error as SyntaxError;
    }
    if (nearest?.columns.doubt && nearest.columns.missing.length === 0)
      throw new Error(`Line ${nearest.line}: ${nearest.columns.doubt}`);
    if (nearest?.columns.missing.length === 0) return nearest;
  }
  if (!nearest) throw unreadable ?? new Error('It is empty.');
  throw new Error(
    `It has no column for ${listed(nearest.columns.missing)}. The likeliest row of headings, on line ${nearest.line}, has ${listed(nearest.cells.filter(Boolean))}.`,
  );
}

function listed(names: readonly string[]): string {
  const more = names.length > LISTED ? ` and ${(names.length - LISTED).toLocaleString('en')} more` : '';
  return names.slice(0, LISTED).map(quote).join(', ') + more;
}
