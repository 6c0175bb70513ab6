// These patterns only place buttons and new lines. The runner decides what a file really exports.

const FITNESS_DEFINITION =
  /^[ \t]*(?:export\s+(?:default\s+)?)?(?:async\s+)?(?:(?:function|const|let|var)\s+|(?:module\.)?exports\.)?(?:fitness|batchFitness)\s*[(=:<]/m;
const EXPORTED_BY_NAME =
  /^export\s+(?:default\s+)?(?:async\s+)?(?:function|const|let|var)\s+(?:fitness|batchFitness)\b|\bexports\.(?:fitness|batchFitness)\s*=/m;
const MAIN_EXPORT = /^(?:export\s+default\b|export\s*\{|module\.exports\s*=)/m;
const PROBLEM_MEMBER = /\bgoal\s*(?::[^=\n]+=|[:=])\s*['"](?:max|min)|from\s+['"]pbil-lab\/problems['"]/i;
const SWEEP_DEFINITION =
  /^(?:(?:export\s+)?(?:const|let|var)\s+|(?:module\.)?exports\.)sweep\b|^[ \t]*sweep\s*:/m;
const VARIABLES_EXPORT = /^(?:export\s+(?:const|let|var)\s+|(?:module\.)?exports\.)(?:variables|bits)\b/m;
const PROBLEMS_MEMBER = /\bproblems\s*[:,}]/;

/** The offset of the line that defines a sweep with problems of its own. */
export function suiteOffset(text: string): number | undefined {
  return PROBLEMS_MEMBER.test(text) ? SWEEP_DEFINITION.exec(text)?.index : undefined;
}

/** The offset of the line that exports `variables` or `bits`, in a file that has a goal too. */
export function variablesOffset(text: string): number | undefined {
  return /\bgoal\s*[:=]/.test(text) ? VARIABLES_EXPORT.exec(text)?.index : undefined;
}

/** The offset of the line that defines the fitness function, if `text` looks like a fitness file. */
export function fitnessOffset(text: string): number | undefined {
  const named = EXPORTED_BY_NAME.exec(text);
  if (named) return named.index;
  const mainExport = MAIN_EXPORT.exec(text);
  if (!mainExport || !PROBLEM_MEMBER.test(text)) return undefined;
  return (FITNESS_DEFINITION.exec(text) ?? mainExport).index;
}

interface Insertion {
  offset: number;
  text: string;
}

const FIRST_EXPORT_WITH_COMMENTS = /^(?:[ \t]*(?:\/\/|\/\*|\*).*\r?\n)*export\b/m;
const PLAIN_VALUE = { bits: String.raw`\d`, goal: `['"](?:[Mm]ax|[Mm]in)` };

/** Whether the file already holds the value under its right name, and only forgot to export it. */
export function declaresPlainValue(text: string, name: keyof typeof PLAIN_VALUE): boolean {
  return new RegExp(
    String.raw`^(?:const|let|var)\s+${name}\s*(?::[^=\n]+)?=\s*${PLAIN_VALUE[name]}`,
    'm',
  ).test(text);
}

/** The lines that export `values` (source text by name), in the file's own module system. */
export function exportInsertion(text: string, file: string, values: Record<string, string>): Insertion {
  const entries = Object.entries(values);
  const firstExport = FIRST_EXPORT_WITH_COMMENTS.exec(text);
  const atEnd = (lines: string[]): Insertion => ({
    offset: text.length,
    text: (text === '' || text.endsWith('\n') ? '' : '\n') + lines.join(''),
  });
  // At the end, since an assignment to `module.exports` drops whatever was set before it.
  if (!firstExport && (/\.cjs$/i.test(file) || /\bexports\b/.test(text)))
    return atEnd(entries.map(([name, value]) => `module.exports.${name} = ${value};\n`));
  const lines = entries.map(([name, value]) => moduleExport(text, name, value));
  return firstExport ? { offset: firstExport.index, text: lines.join('') } : atEnd(lines);
}

function moduleExport(text: string, name: string, value: string): string {
  if (value === name) return `export { ${name} };\n`;
  if (/^[A-Za-z_]\w*$/.test(value)) return `export { ${value} as ${name} };\n`;
  const isTaken = new RegExp(
    String.raw`^(?:(?:const|let|var|function)\s+|import\b[^;'"]*\b)${name}\b`,
    'm',
  ).test(text);
  if (!isTaken) return `export const ${name} = ${value};\n`;
  return `const ${name}OfSearch = ${value};\nexport { ${name}OfSearch as ${name} };\n`;
}
