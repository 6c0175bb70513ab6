const sortKeys = (line: string) =>
  JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).sort(([a], [b]) => (a < b ? -1 : 1))));

/** What git, editors and JSON tools do to a file of JSON lines. */
export const RESAVED = {
  'a BOM, CRLF and blank lines': (text: string) => `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`,
  'CR alone': (text: string) => text.replaceAll('\n', '\r'),
  'sorted keys': (text: string) => text.replace(/^.+$/gm, sortKeys),
};
