import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { buildTypes } from '../scripts/build-types.mjs';
import { scratchFolder, writeFiles } from './editor/harness/files.mjs';

test('the declarations and the example in the manual compile with no other package', async () => {
  await buildTypes();
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of ['package.json', 'dist/types'])
    cpSync(path, join(folder, 'node_modules/pbil-lab', path), { recursive: true });
  const [, example] = /```ts\n([^]*?)```/.exec(readFileSync('docs/debugging.md', 'utf8'))!;
  writeFiles(folder, {
    'example.ts': `${example}
export * as node from 'pbil-lab/node';
export * as problems from 'pbil-lab/problems';
// @ts-expect-error: there is no such algorithm.
export const wrong: Options = { algorithm: 'none' };`,
  });
  const program = ts.createProgram([join(folder, 'example.ts')], {
    strict: true,
    types: [],
    skipDefaultLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
  });
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost({}))).toBe('');
}, 60_000);
