// Numbers as spreadsheets show them: with a decimal point or a comma, and with their thousands apart.
import { quote } from '../../space/usage-error.js';

type Mark = '.' | ',';

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?(inf|infinity|∞)$/i;
/** Thousands in groups of three, or as in India. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([., '’])(\d\d\1)*\d{3}(\1\d{3})*(?![\d])/;

function tidied(cell: string): string {
  return cell
    .replace(/[−–]/g, '-')
    .replace(/\s/g, ' ')
    .trim()
    .replace(/^'/, '')
    .replace(/(?<=^[+-]?)\p{Sc} ?| ?\p{Sc}$/u, '');
}

/** NaN unless the text is a number with that decimal mark. */
function withMark(text: string, mark: Mark): number {
  const [whole = '', separator] = GROUPED.exec(text) ?? [];
  const joined =
    separator && separator !== mark ? whole.replaceAll(separator, '') + text.slice(whole.length) : text;
  if (mark === ',' && joined.includes('.')) return NaN;
  const plain = joined.replace(mark, '.');
  return PLAIN.test(plain) ? Number(plain) : NaN;
}

/** Reads the numbers of one file. 1,234 can be read two ways, so it goes by what the file's other numbers show. */
export class CellNumbers {
  private readonly marks = new Set<Mark>();

  /** Where commas part the cells, 1.234 has a decimal point unless other numbers say otherwise. */
  constructor(private readonly separator: string) {}

  /** Show it every cell that may be a number before reading any. */
  note(cell: string): void {
    if (this.marks.size === 2 || !/[.,]/.test(cell)) return;
    const text = tidied(cell);
    const fitting = (['.', ','] as const).filter((mark) => !Number.isNaN(withMark(text, mark)));
    if (fitting.length === 1) this.marks.add(fitting[0]);
  }

  /** NaN if it is no number. It throws if it could be either of two. */
  read(cell: string): number {
    const text = tidied(cell);
    if (INFINITE.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
    if (text.endsWith('%') && !Number.isNaN(this.read(text.slice(0, -1).replaceAll('%', '?'))))
      throw new Error(
        `${quote(cell)} could be a share or a number of percent. Format the column as plain numbers.`,
      );
    const [byPoint, byComma] = [withMark(text, '.'), withMark(text, ',')];
    if (Number.isNaN(byPoint) || Number.isNaN(byComma)) return Number.isNaN(byPoint) ? byComma : byPoint;
    if (byPoint === byComma) return byPoint;
    const { marks } = this;
    if (marks.size === 1) return marks.has('.') ? byPoint : byComma;
    if (marks.size === 0 && this.separator === ',' && text.includes('.')) return byPoint;
    throw new Error(
      `${quote(cell)} could be ${byPoint} or ${byComma}, and the file's other numbers do not tell which. Write it with no mark between thousands, or with a fourth decimal.`,
    );
  }
}
