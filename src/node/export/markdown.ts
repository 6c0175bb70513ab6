import type { Figure } from './printed-columns.js';
import type { PrintedTable } from './printed-table.js';

export function toMarkdown(tables: PrintedTable[]): string {
  return ['<!-- Exported by PBIL Lab -->', '', ...tables.flatMap(linesOf)].join('\n');
}

function linesOf({ title, caption, definitions, headings, rows }: PrintedTable): string[] {
  const lines = [
    ['Configuration', ...headings],
    [':--', ...headings.map(() => '--:')],
    ...rows.map(({ name, figures, best }) => [
      best ? `**${escapeMarkdown(name).trim()}**` : escapeMarkdown(name),
      ...figures.map((figure) => figureText(figure, best)),
    ]),
  ].map((cells) => `| ${cells.join(' | ')} |`);
  const heading = title === undefined ? [] : [`### ${escapeMarkdown(title)}`, ''];
  return [...heading, ...lines, '', escapeMarkdown([caption, ...definitions].join(' ')), ''];
}

function figureText(figure: Figure, isBold: boolean): string {
  const [plain, ...ends] = typeof figure === 'string' ? [figure] : figure;
  const value = isBold ? `**${plain}**` : plain;
  return (ends.length > 0 ? `${value} [${ends.join(', ')}]` : value).replace(/(?<!e)-/g, '−');
}

/** Also breaks up what GitHub would turn into a link, a mention, an emoji or mathematics. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\\`*_[\]<>|&~$@#]|:(?=\S)|(?<=www)\./gi, '\\$&');
}
