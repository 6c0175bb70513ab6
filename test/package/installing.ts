import { execSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect } from 'vitest';
import { workspace } from '../support/workspace.js';

const FILES = {
  'package.json': '{ "private": true, "type": "module" }',
  'f.ts': "import { oneMax } from 'pbil-lab/problems';\nexport default oneMax(30);",
  'use.mjs': `import { optimize } from 'pbil-lab'; import { runFile } from 'pbil-lab/node'; import { oneMax } from 'pbil-lab/problems';
    console.log(JSON.stringify([(await optimize(oneMax(30), { seed: 1 })).evaluations, (await runFile({ file: 'f.ts', options: { seed: 1 } })).evaluations]));`,
  'typed.ts': `import { optimize } from 'pbil-lab'; import { readLog } from 'pbil-lab/node'; import { oneMax } from 'pbil-lab/problems';
    export const counts: number[] = [(await optimize(oneMax(3))).evaluations, (await readLog('a')).start.bits];
    // @ts-expect-error -- no such rule for ties
    await optimize(oneMax(3), { ties: 'guess' });`,
};

export const run = (command: string, cwd: string) =>
  execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Installs the npm package outside the checkout, as a user would, and uses its command, its library and its types. */
export function expectInstallationToWork(source: string) {
  const { folder } = workspace(FILES);
  run(`npm install --no-audit --no-fund --prefer-offline "${source}"`, folder);
  const { stopReason, evaluations } = JSON.parse(
    run('npx --no-install pbil run f.ts --seed 1 --json', folder),
  );
  expect([stopReason, JSON.parse(run('node use.mjs', folder))]).toEqual([
    'target',
    [evaluations, evaluations],
  ]);
  const tsc = resolve('node_modules/typescript/bin/tsc');
  expect(run(`node "${tsc}" --noEmit --strict --module nodenext --target es2023 typed.ts`, folder)).toBe('');
}
