import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { startServer } from '../harness/code-server.mjs';
import { oneMax } from '../harness/fitness-files.mjs';
import { RUN } from '../harness/workbench.mjs';
import { useWindow } from './helpers';

const LEAVES_A_MARK = "import { writeFileSync } from 'node:fs';\nwriteFileSync(`${__dirname}/ran`, '');";

let server;
beforeAll(async () => {
  server = await startServer({ extensions: inject('server').extensions, trustEverything: false });
});
afterAll(() => server.stop());
const window = useWindow({ files: { 'marks.ts': oneMax({ extra: LEAVES_A_MARK }) } }, () => server);

test('in an untrusted workspace logs open and nothing runs', async () => {
  const mark = join(window.folder, 'ran');
  execFileSync(process.execPath, [resolve('dist/cli.cjs'), 'run', 'marks.ts'], {
    cwd: window.folder,
    stdio: 'pipe',
  });
  rmSync(mark);

  await window.openFile('marks.ts');
  await window.command(RUN);
  await window.notification('untrusted').waitFor();
  await window.closeEditors();

  const view = await window.newView(() => window.openFile(window.logs()[0]));
  await view.shows('status', 'Used its evaluations');
  await window.command(RUN);
  await window.notification('untrusted').waitFor();
  expect(existsSync(mark)).toBe(false);
  expect(window.logs()).toHaveLength(1);
});
