import { expect, test } from 'vitest';
import { withoutCells } from '../../src/node/compile/sweep-code.js';

const areSame = async (first: string, second: string) =>
  (await withoutCells(first, 'f.ts')) === (await withoutCells(second, 'f.ts'));
const swept = (members: string, before = '') =>
  `const größe: number = 1; // 🙂\r\n${before}export const sweep: Sweep = { ${members} };\nexport const bits = größe;`;

test.each([
  [swept('trials: 3'), swept("\n  trials: 30,\n  // more\n  'grid': { bits: [1, 2] as const },\n")],
  [swept('problems: { a }'), swept('trials: 2, problems: { a }, configurations: { b: {} },')],
  [
    swept('trials: 1'),
    swept('trials: N, grid', 'const N = 4;\nconst rates = [0.1];\nconst grid = { rates };\n'),
  ],
  ['export default { bits: 2, sweep: { trials: 1 } };', 'export default { bits: 2, sweep: { trials: 2 } };'],
  ['exports.sweep = { trials: 1 };', 'exports.sweep = {\n  trials: 2,\n};'],
])('an edit of the cells leaves the code the same: %#', async (first, second) => {
  expect(await areSame(first, second)).toBe(true);
});

test.each([
  (k) => swept(`trials: 1, problems: { a: make(${k}) }`),
  (k) => swept('trials: 1', `// ${k}\n`),
  (k) => swept('trials: N', `const N = ${k};\nexport const fitness = () => N;\n`),
  (k) => swept('trials: target', `const target = ${k};\nexport { target };\n`),
  (k) => swept('trials: N', `const N = configure(${k});\n`),
  (k) => swept(`trials: ${k}`, 'export const fitness = () => sweep.trials;\n'),
  (k) =>
    swept(`trials: ${k}`, 'export const fitness = () => { const { trials } = sweep; return trials; };\n'),
  (k) => `const settings = { sweep: { grid: ${k} } }; export const fitness = () => settings.sweep.grid;`,
  (k) => `const settings = { sweep: { grid: ${k} } }; export const fitness = (x) => simulate(x, settings);`,
  (k) => `export function fitness() { const sweep = { trials: ${k} }; return simulate({ sweep }); }`,
])('any other edit is one of the code: %#', async (file) => {
  expect(await areSame(file(1), file(2))).toBe(false);
});
