import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { roundTogether } from '../../src/format/digits.js';
import { escapeLatex } from '../../src/node/export/latex-text.js';
import { canExport, exportSweep } from '../../src/node/export/sweep.js';
import { workspace } from '../support/workspace.js';
import { cell, suite, sweep, times, trial } from './fixtures.js';

const FAILED = trial({ 1: 1 }, { stopReason: 'error', evaluations: 40, failure: { message: '=oops' } });
const MIXED = [trial({ 10: 4 }), trial({ 20: 4 }), trial({ 30: 4 }), trial({ 1: 3 }), FAILED];
const RESULTS = sweep([cell('mixed'), cell('=late')], [MIXED, [trial({ 1: 2 })]]);

async function exported(results, format) {
  const out = workspace().path('new/out');
  await exportSweep(results, format, out);
  return readFileSync(out, 'utf8');
}

async function records(format, results = RESULTS) {
  const [header, ...rows] = (await exported(results, format))
    .trim()
    .split('\n')
    .map((row) => row.split(','));
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

test.each([
  [1234.5, { low: 1111, high: 1357 }, '1,230 1,110 1,360'],
  [-0.51234, { low: -0.52, high: -0.5 }, '-0.5123 -0.5200 -0.5000'],
  [1234, { low: 600, high: Infinity }, '1,230 600 ∞'],
  [Infinity, { low: 812.123456, high: Infinity }, '∞ 812.123 ∞'],
  [12345678, { low: 12345678, high: 12345678 }, '12,345,678'],
  [1.234e-9, { low: 1.1e-9, high: 1.4e-9 }, '1.23e-9 1.1e-9 1.4e-9'],
  [0, { low: -1.26, high: 1.26 }, '0.0 -1.3 1.3'],
  [1 / 3, undefined, '0.333333'],
])('%d in %o is printed as %s', (value, interval, expected) => {
  expect(roundTogether(value, interval).join(' ')).toBe(expected);
});

test('the CSV table counts every kind of trial, and has intervals', async () => {
  const [mixed, late] = await records('csv');
  expect(mixed).toMatchObject({
    missing: '0',
    censored: '1',
    failures: '1',
    successRate: '0.6',
    meanEvaluations: '20',
    ert: '100',
  });
  expect([Number(mixed.ertLow) < 100, Number(mixed.ertHigh) > 100]).toEqual([true, true]);
  expect(late).toMatchObject({ cell: "'=late", missing: '4', meanEvaluations: '', ert: 'Infinity' });
});

test('every planned trial has a row', async () => {
  const rows = await records('trials');
  expect(rows.slice(2, 7).map((row) => row.stopReason)).toEqual([
    'target',
    'maxEvaluations',
    'error',
    'maxEvaluations',
    'missing',
  ]);
  expect(rows).toHaveLength(10);
  expect(rows[4]).toMatchObject({ trial: '4', evaluations: '40', best: '1', failure: "'=oops" });
});

test.each([
  ['markdown', /\| mixed \| 5 \| 60 \[\d+, \d+\] \| 1 \| 1 \| 20 \[/],
  ['latex', /mixed & \$5\$ & \$60\$ & \$1\$ & \$1\$ & \$20\$ .*\n & {2}& .*\[\d+,\\;\d+\]/],
])('the %s table states what is censored, failed and missing', async (format, row) => {
  const text = await exported(RESULTS, format);
  expect(text.replace(/\*\*|\\textbf\{\\boldmath (.*?)\}(?= [&\\])/g, '$1')).toMatch(row);
  for (const words of [
    'Incomplete sweep: 6 of 10 trials',
    'Censored',
    'Failed',
    '200 evaluations',
    'successful trials only',
  ])
    expect(text).toContain(words);
});

test('a whole sweep with no target has only its best fitness', async () => {
  const text = await exported(sweep([cell('a', { target: undefined })], [[trial({ 1: -2 })]]), 'markdown');
  expect(text).toContain('| Configuration | Best |\n| :-- | --: |\n| a | −2 |');
  expect(text).not.toMatch(/Incomplete|target/);
});

test.each([
  ['markdown', String.raw`\[a\](b)\|\<i\> \\x\_{1} 5% \& \$λ\$`],
  [
    'latex',
    String.raw`{[}a{]}(b)\textbar{}\textless{}i\textgreater{} \textbackslash{}x\_\{1\} 5\% \& \$$\lambda$\$`,
  ],
])('names stay text in %s, in rows and in the caption', async (format, escaped) => {
  const name = '[a](b)|<i>\n\\x_{1} 5% & $λ$';
  const text = await exported(sweep([cell(name)], [MIXED], { file: name }), format);
  expect(text.split(escaped)).toHaveLength(3);
});

test.each(['csv', 'trials', 'markdown', 'latex'] as const)(
  '%s replaces only an earlier export',
  async (format) => {
    const { path, folder } = workspace({ 'paper.tex': 'mine' });
    await exportSweep(RESULTS, format, path('out'));
    await exportSweep(sweep([cell('second')], [MIXED]), format, path('out'));
    expect(readFileSync(path('out'), 'utf8')).toContain('second');
    await expect(exportSweep(RESULTS, format, path('paper.tex'))).rejects.toThrow('not an earlier export');
    await expect(exportSweep(RESULTS, format, folder)).rejects.toThrow('is a folder');
    expect(readFileSync(path('paper.tex'), 'utf8')).toBe('mine');
  },
);

const SUITE = suite(8, (_, entry) => times(6, 10 + 20 * entry));

test('a suite has a table of mean ranks, and one for each problem with its tests and its best in bold', async () => {
  const markdown = await exported(SUITE, 'markdown');
  expect(markdown.match(/^### .*/gm)).toHaveLength(9);
  expect(markdown).toMatch(
    /\| \*\*a\*\* \| \*\*1\.00\*\* \| \*\*8\*\* \|.*\n\| b \| 2\.00 \| 0 \| 0\.\d+ \| 0\.024 \|/,
  );
  expect(markdown).toMatch(/\| \*\*a\*\* .* \| \*\*2–3\*\* \| \*\*–\*\* \|\n\| b .* \| 2 \| 3 \| 0\.0065 \|/);
  const latex = await exported(SUITE, 'latex');
  expect(latex.match(/(?<=\\label\{).*(?=\})/g)!.slice(0, 3)).toEqual(['tab:f', 'tab:f:p0', 'tab:f:p1']);
  expect(latex.match(/^\\textbf\{\\boldmath \{\}.\}/gm)).toEqual(Array(9).fill('\\textbf{\\boldmath {}a}'));
});

test('LaTeX defines each column once, outside the captions, and later tables point there', async () => {
  const latex = await exported(SUITE, 'latex');
  expect(latex.match(/Brackets hold 95/g)).toHaveLength(1);
  expect(latex).not.toMatch(/\\caption\{.*Brackets/);
  expect(latex.match(/Columns as in Table~\\ref\{tab:f:p0\}\./g)).toHaveLength(7);
});

test.each(['ranks', 'ecdf'] as const)('only a suite can be exported as %s', (format) => {
  expect([canExport(SUITE, format), canExport(RESULTS, format), canExport(RESULTS, 'csv')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('a suite’s CSV files name the problem, the ranks and the ECDF', async () => {
  expect((await records('csv', SUITE))[3]).toMatchObject({ problem: 'P1', goal: 'maximize', best: 'true' });
  expect((await records('trials', SUITE))[18]).toMatchObject({ problem: 'P1', algorithm: 'pbil' });
  expect((await records('ranks', SUITE))[1]).toMatchObject({ name: 'b', meanRank: '2', beaten: 'true' });
  expect((await records('ecdf', SUITE)).at(-1)).toMatchObject({ name: 'c', evaluations: '55', reached: '1' });
  await expect(exported(RESULTS, 'ecdf')).rejects.toThrow('needs two problems');
});

test('drift is in both CSV files and in a table of its own', async () => {
  const fixedAt = { first: 2, median: 5, last: 9 };
  const results = sweep(
    [cell('a')],
    [
      [
        trial({ 9: 4 }, { drift: { fixed: 4, fixedAt, ends: 'dddf' } }),
        trial({ 9: 2 }, { drift: { fixed: 3, fixedAt, ends: '88d1' } }),
      ],
    ],
  );
  expect((await records('trials', results))[1]).toMatchObject({ wrongBits: '2', lastFixed: '9' });
  expect((await records('csv', results))[0]).toMatchObject({
    wrongBits: '1',
    everWrongBits: '1.5',
    fixingTime: '5',
  });
  expect(await exported(results, 'latex')).toMatch(/\\label\{tab:f:drift\}[^]*Fixed against the best/);
});

test.each([
  ['Δ₁', String.raw`$\Delta$\textsubscript{1}`],
  ['µ²', String.raw`$\mu$\textsuperscript{2}`],
  ['naïve Erdős', String.raw`na\"{\i}ve Erd\H{o}s`],
  ['e\u0301', String.raw`\'{e}`],
  ['中', String.raw`{\ifdefined\Umathchar{}中\else\scriptsize[U+4E2D]\fi}`],
])('%s is spelt for pdfLaTeX', (name, spelt) => {
  expect(escapeLatex(name)).toBe(spelt);
});

test('pdfLaTeX reads any text as ASCII with balanced braces and no bare special sign', () => {
  const everySign = Array.from({ length: 0x2300 }, (_, code) => String.fromCodePoint(code)).join('');
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const bare = escapeLatex(text)
        .replace(/(?<=\\Umathchar\{\})[^ -~]*/g, '')
        .replace(/\\[^a-zA-Z]|\^\\circ/g, '');
      expect(bare).not.toMatch(/[^ -~]|[#%&_^~]/);
      expect(bare.split('{').length).toBe(bare.split('}').length);
      expect(bare.split('$').length % 2).toBe(1);
    }),
    { examples: [[everySign]] },
  );
});
