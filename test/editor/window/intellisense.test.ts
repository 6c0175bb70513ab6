import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OPTIONS } from '../../../src/algorithms/options.js';
import { useNewServer, useNewWindow } from './helpers';

const TYPED = `import { choice, integer, type Options, type Values } from 'pbil-lab';
import { runFile } from 'pbil-lab/node';
import { oneMax } from 'pbil-lab/problems';
export const used = [runFile, oneMax];
export const variables = { depth: integer(1, 9), kind: choice(['a', 'b']) };
export const options: Options = { algorithm: 'cga', learningRate: 0.1 };
export function fitness(values: Values<typeof variables>) {
  return values.kind === 'c' ? 0 : values.depth;
}
`;

const window = useNewWindow(
  {
    files: {
      'typed.ts': `${TYPED}import { readFileSync } from 'node:fs';
export const rows = readFileSync(process.argv[2], 'utf8').split(',').map((row) => row.length);
`,
      // Under noResolve the plugin has no effect, as under TypeScript 7.
      'bare/tsconfig.json': JSON.stringify({
        compilerOptions: { noResolve: true },
        include: ['.', '../*.d.ts'],
      }),
      'bare/unresolved.ts': TYPED,
      'own/tsconfig.json': '{}',
      'own/node_modules/pbil-lab/index.d.ts': 'export const ownCopy: number;',
      'own/project.ts': `import { ownCopy, flag } from 'pbil-lab';
import { absent } from 'unrelated';
export const used = [ownCopy, flag, absent];
`,
      'mistyped.ts': readFileSync('media/templates/algorithm.ts', 'utf8').replace(
        'costs[j]',
        'costs[j].toFixd()',
      ),
    },
  },
  useNewServer(),
);

const problems = () => window.page.locator('.markers-panel .marker-message-line').allInnerTexts();

async function expectProblems(...parts: string[]) {
  await expect.poll(problems).toEqual(parts.map((part) => expect.stringContaining(part)));
}

test('a folder with no node_modules has type errors and hover text', async () => {
  await window.command('View: Focus Problems');
  await window.openFile('typed.ts');
  await expectProblems(`'"a" | "b"' and '"c"' have no overlap`);
  await window.page.locator('.view-line span span', { hasText: 'learningRate' }).click();
  await window.command('Show or Focus Hover');
  const hover = window.page.locator('.monaco-hover', { hasText: OPTIONS.learningRate.summary });
  expect(await hover.innerText()).toContain(`Default: ${OPTIONS.learningRate.fallback}`);
});

test('an untitled buffer has completion', async () => {
  await window.newUntitled(
    `import type { Options } from 'pbil-lab';\nexport const options: Options = { cumulationT`,
  );
  await window.command('Change Language Mode');
  await (await window.find('TypeScript', '(typescript)')).click();
  await window.page.locator('[id="status.editor.mode"]', { hasText: 'TypeScript' }).waitFor();
  const suggestion = window.page.locator('.suggest-widget .monaco-list-row', {
    hasText: 'cumulationThreshold',
  });
  await expect
    .poll(async () => (await suggestion.isVisible()) || window.page.keyboard.press('Control+Space'), {
      interval: 1000,
    })
    .toBe(true);
});

test('a template has types before it is saved', async () => {
  await window.command('View: Focus Problems');
  await window.command('PBIL: New Fitness Function');
  await window.pick('Tune');
  await window.lens('Run with PBIL').waitFor();
  await window.page.keyboard.insertText("export { absent } from 'pbil-lab';");
  await expectProblems("has no exported member 'absent'");
});

test('the contract of an algorithm is known', async () => {
  await window.openFile('mistyped.ts');
  await expectProblems("'toFixd' does not exist on type 'number'");
});

test('a project keeps its own pbil-lab, and its other imports are left alone', async () => {
  await window.openFile('own/project.ts');
  await expectProblems("has no exported member 'flag'", "Cannot find module 'unrelated'");
});

test('where the plugin is of no use, a declaration file is offered, and is never written over an edit', async () => {
  await window.openFile('bare/unresolved.ts');
  await window.notification('finds no types').getByRole('button', { name: 'Write pbil-lab.d.ts' }).click();
  await window.page.locator('.view-line', { hasText: '../pbil-lab.d.ts' }).waitFor();
  await expectProblems(`'"a" | "b"' and '"c"' have no overlap`);

  const types = join(window.folder, 'pbil-lab.d.ts');
  appendFileSync(types, '// mine');
  await window.command('PBIL: Write Type Declarations');
  await window.notification('is left alone').waitFor();
  expect(readFileSync(types, 'utf8')).toMatch(/\/\/ mine$/);
});
