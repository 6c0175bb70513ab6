import { escapeLatex } from './latex-text.js';
import { type Figure, NO_VALUE } from './printed-columns.js';
import type { PrintedTable } from './printed-table.js';

/** A float cannot break across pages, and this many rows fit on one with their caption. */
const ROWS_IN_A_FLOAT = 15;
/** LaTeX stops with an error once too many floats wait for a page. */
const FLOATS_WAITING = 16;
/** A box can be only so wide, even before it is shrunk. */
const LONGEST_NAME = 200;

export function toLatex(tables: PrintedTable[]): string {
  const labels = new Set<string>();
  const definedIn = new Map<string, string>();
  const floats = tables.flatMap((table) => {
    const label = freeLabel(table.key, labels);
    const note = noteOf(table, label, definedIn);
    const parts: string[] = [];
    for (let from = 0; from < table.rows.length; from += ROWS_IN_A_FLOAT)
      parts.push(floatOf(table, from, label, note));
    return parts;
  });
  const lines = floats.map((float, index) =>
    index > 0 && index % FLOATS_WAITING === 0 ? `\\clearpage\n${float}` : float,
  );
  return `% Exported by PBIL Lab. It needs \\usepackage{booktabs,graphicx}.\n${lines.join('\n\n')}\n`;
}

/** Defines each column under the first table that has it. `definedIn` holds that table's label for each definition. */
function noteOf({ definitions }: PrintedTable, label: string, definedIn: Map<string, string>): string {
  const earlier = new Set(definitions.flatMap((text) => definedIn.get(text) ?? []));
  const own = definitions.filter((text) => !definedIn.has(text));
  for (const text of own) definedIn.set(text, label);
  const tables = [...earlier].map((each) => `Table~\\ref{${each}}`).join(' and ');
  const reference = tables && `${own.length > 0 ? 'The rest' : 'Columns'} as in ${tables}.`;
  return [escapeLatex(own.join(' ')), reference].filter(Boolean).join(' ');
}

/** Such as "tab:suite:f1", with a number added if it is taken. */
function freeLabel(key: string[], taken: Set<string>): string {
  const words = key.map((part) =>
    (
      part
        .normalize('NFKD')
        .toLowerCase()
        .match(/[a-z0-9]+/g) ?? ['table']
    ).join('-'),
  );
  const plain = ['tab', ...words].join(':');
  let label = plain;
  for (let number = 2; taken.has(label); number++) label = `${plain}:${number}`;
  taken.add(label);
  return label;
}

function floatOf(
  { caption, headings, rows }: PrintedTable,
  from: number,
  label: string,
  note: string,
): string {
  return [
    '\\begin{table*}',
    '\\centering\\small\\setlength{\\tabcolsep}{4pt}',
    from === 0
      ? `\\caption{${escapeLatex(caption)}}\n\\label{${label}}`
      : `\\caption{Table~\\ref{${label}}, continued.}`,
    '\\medskip',
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `\\begin{tabular}{@{}l${'r'.repeat(headings.length)}@{}}`,
    '\\toprule',
    tableRow(['Configuration', ...headings].map(escapeLatex)),
    '\\midrule',
    rows
      .slice(from, from + ROWS_IN_A_FLOAT)
      .map(rowLines)
      .join('\n\\addlinespace\n'),
    '\\bottomrule',
    '\\end{tabular}}',
    ...(from === 0 ? [`\\par\\smallskip\\parbox{\\linewidth}{\\scriptsize ${note}}`] : []),
    '\\end{table*}',
  ].join('\n');
}

/** Intervals go on a line of their own, which halves the table's width. */
function rowLines({ name, figures, best }: PrintedTable['rows'][number]): string {
  const signs = [...name];
  const shown = signs.length > LONGEST_NAME ? `${signs.slice(0, LONGEST_NAME).join('')}…` : name;
  // Empty braces keep a name that starts with a parenthesis from being read as a rule's argument.
  const values = [`{}${escapeLatex(shown)}`, ...figures.map(valueOf)];
  const intervals = figures.map((figure) =>
    typeof figure !== 'string' && figure.length > 1
      ? `{\\scriptsize$[${figure.slice(1).map(mathOf).join(',\\;')}]$}`
      : '',
  );
  const first = tableRow(best ? values.map((value) => `\\textbf{\\boldmath ${value}}`) : values);
  return intervals.some(Boolean) ? `${first}\n${tableRow(['', ...intervals])}` : first;
}

function valueOf(figure: Figure): string {
  if (typeof figure === 'string') return escapeLatex(figure);
  return figure[0] === NO_VALUE ? '--' : `$${mathOf(figure[0])}$`;
}

function tableRow(cells: string[]): string {
  return `${cells.join(' & ')} \\\\`;
}

function mathOf(number: string): string {
  return number
    .replace(/e(-?\d+)/, '{\\times}10^{$1}')
    .replaceAll(',', '{,}')
    .replace('∞', '\\infty')
    .replace(NO_VALUE, '-');
}
