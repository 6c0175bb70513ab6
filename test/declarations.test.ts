import { cpSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { buildTypes } from '../scripts/build-types.mjs';
import { scratchFolder, writeFiles } from './editor/harness/files.mjs';
import { pages } from './support/manual.js';

test('the declarations and the samples in the manual compile with no other package', async () => {
  await buildTypes();
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of ['package.json', 'dist/types'])
    cpSync(path, join(folder, 'node_modules/pbil-lab', path), { recursive: true });
  const samples = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code], index) => [
      `${basename(page)}-${index}.ts`,
      code,
    ]),
  );
  const files = {
    ...Object.fromEntries(samples),
    'entries.ts': `import { integer, type Options, type Sweep } from 'pbil-lab';
import { oneMax } from 'pbil-lab/problems';
export * as node from 'pbil-lab/node';
export * as problems from 'pbil-lab/problems';
export const sweep: Sweep = {
  trials: 2,
  problems: {
    plain: { bits: 3, goal: 'maximize', fitness: (x) => x[0] + x.length },
    built: () => ({ bits: 3, goal: 'minimize', fitness: (x) => x[1], violation: (x) => x[0] }),
    named: { variables: { n: integer(0, 3) }, goal: 'maximize', fitness: ({ n }) => n },
    typed: { variables: { n: integer(0, 3) }, fitness: ({ n }: { n: number }) => n },
    open: oneMax(),
    // @ts-expect-error: it has no fitness.
    wrong: { bits: 3 },
  },
};
// @ts-expect-error: there are no such weights.
export const wrong: Options = { weights: 'none' };`,
    'objectives.ts': `import { integer, optimize, type Problem, type Sweep } from 'pbil-lab';
import { program } from 'pbil-lab/node';
export const goal = { error: 'minimize', size: 'maximize' };
const { front } = await optimize({ bits: 3, goal, fitness: (x) => ({ error: x[0], size: x[1] }) });
export const error: number = front[0].objectives.error;
// @ts-expect-error: goal names no such objective.
front[0].objectives.time;
const named = await optimize({
  variables: { n: integer(0, 3) },
  goal: { a: 'minimize', b: 'maximize' },
  fitness: async ({ n }) => (n > 2 ? { violation: [n] } : { a: n, b: n }),
});
export const n: number | undefined = named.front[0].values?.n;
optimize({ bits: 3, goal, fitness: program('python3') });
optimize({ bits: 3, goal: 'minimize', fitness: program('python3') });
export const typed: Problem<typeof goal> = { bits: 3, goal, fitness: (x) => ({ error: x[0], size: 1, violation: 0 }) };
export const sweep: Sweep = { trials: 2, problems: { typed, own: { bits: 3, goal, fitness: (x) => ({ error: x[0], size: 1 }) } } };
// @ts-expect-error: an objective is missing.
optimize({ bits: 3, goal, fitness: (x) => ({ error: x[0] }) });
// @ts-expect-error: one number is too few.
optimize({ bits: 3, goal, fitness: (x) => x[0] });
// @ts-expect-error: one goal takes one number.
optimize({ bits: 3, goal: 'minimize', fitness: (x) => ({ error: x[0], size: x[1] }) });
// @ts-expect-error: there is no such goal.
optimize({ bits: 3, goal: 'largest', fitness: (x) => x[0] });`,
  };
  writeFiles(folder, files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  const program = ts.createProgram(paths, {
    strict: true,
    types: [],
    skipDefaultLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
  });
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost({}))).toBe('');
}, 60_000);
