import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { FEW_BUILT_INS } from '../harness/code-server.mjs';
import { oneMax } from '../harness/fitness-files.mjs';
import { supervisorsBelow } from '../harness/processes.mjs';
import { RUN } from '../harness/workbench.mjs';
import { useNewServer, useNewWindow } from './helpers';

const LEAVES_A_MARK = "import { writeFileSync } from 'node:fs';\nwriteFileSync(`${__dirname}/ran`, '');";

const server = useNewServer({ builtIns: FEW_BUILT_INS, trustEverything: false });
const window = useNewWindow({ files: { 'marks.ts': oneMax({ extra: LEAVES_A_MARK }) } }, server);

async function expectRefusals(...commands: string[]) {
  for (const command of commands) {
    await window.command(command);
    await window.notification('untrusted').waitFor();
    expect(supervisorsBelow(server().pid)).toEqual([]);
    await window.page.keyboard.press('Escape');
    await window.notification('untrusted').waitFor({ state: 'hidden' });
  }
}

test('in an untrusted workspace logs open and nothing runs', async () => {
  const mark = join(window.folder, 'ran');
  execFileSync(process.execPath, [resolve('dist/cli.cjs'), 'run', 'marks.ts'], {
    cwd: window.folder,
    stdio: 'pipe',
  });
  rmSync(mark);

  await window.openFile('marks.ts');
  await expectRefusals(
    RUN,
    'PBIL: Run Sweep',
    'PBIL: Debug Current File',
    'PBIL: Analyze Landscape',
    'PBIL: Score by Hand',
  );
  await window.closeEditors();

  const view = await window.newView(() => window.openFile(window.logs()[0]));
  await view.shows('status', 'Used its evaluations');
  await window.tab('.pbil.jsonl').click();
  await expectRefusals(RUN, 'PBIL: Resume Run');
  expect(existsSync(mark)).toBe(false);
  expect(window.logs()).toHaveLength(1);
});

test('in an untrusted workspace scores are recorded, and no more can be asked for', async () => {
  const mark = join(window.folder, 'ran');
  execFileSync(process.execPath, [resolve('dist/cli.cjs'), 'ask', 'marks.ts', '--log', 'asked.pbil.jsonl'], {
    cwd: window.folder,
    stdio: 'pipe',
  });
  rmSync(mark);

  const view = await window.newView(() => window.openFile('asked.pbil.jsonl'));
  await view.part('score').fill('3');
  await view.part('score').press('Enter');
  await view.shows('best-fitness', '3');
  await view.shows('ask-note', 'needs a trusted workspace');
  expect(await view.part('ask').count()).toBe(0);
  expect(existsSync(mark)).toBe(false);
});
