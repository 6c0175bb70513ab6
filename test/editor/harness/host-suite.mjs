// Runs mocha files inside the extension host of a real VS Code.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { launchBrowser, watchPageErrors } from './browser.mjs';
import { SETTINGS } from './code-server.mjs';
import { scratchFolder, writeFiles } from './files.mjs';

const extensionDevelopmentPath = resolve('.');
// VS Code gives `vscode` only to files inside an extension's folder.
const extensionTestsPath = resolve('test-output/host/run-mocha.cjs');

const WORKBENCH_CHATTER =
  /^(Resolv|Creating a socket|\[reconnection|\[Service Worker|\[DefaultAccount|Ignoring fetching|Updating additional)/;

/** Resolves to whether all `files` passed: in `server` if there is one, else in a downloaded VS Code. */
export async function runHostSuite(files, server) {
  rmSync('test-output/host', { recursive: true, force: true });
  await build({
    entryPoints: ['test/editor/host/run-mocha.ts', ...files],
    outdir: 'test-output/host',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    packages: 'external',
    sourcemap: 'inline',
  });
  const scratch = scratchFolder();
  const workspace = join(scratch, 'two.code-workspace');
  writeFiles(scratch, {
    'first/.keep': '',
    'second/.keep': '',
    'two.code-workspace': JSON.stringify({ folders: [{ path: 'first' }, { path: 'second' }] }),
    'data/User/settings.json': JSON.stringify(SETTINGS),
  });
  try {
    return await (server ? inCodeServer(server, workspace) : inElectron(scratch, workspace));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function inElectron(scratch, workspace) {
  const launchArgs = [workspace, '--disable-extensions', `--user-data-dir=${join(scratch, 'data')}`];
  return (await runTests({ extensionDevelopmentPath, extensionTestsPath, launchArgs })) === 0;
}

async function inCodeServer({ url }, workspace) {
  const browser = await launchBrowser();
  let timer;
  try {
    const page = await browser.newPage();
    const pageErrors = watchPageErrors(page);
    let exit;
    const exited = new Promise((done, fail) => {
      exit = done;
      timer = setTimeout(() => fail(new Error('The host suite did not end in ten minutes.')), 600_000);
    });
    await page.exposeFunction('codeAutomationLog', (_type, words) => {
      if (!WORKBENCH_CHATTER.test(words[0])) console.log(...words);
    });
    await page.exposeFunction('codeAutomationExit', exit);
    const paths = Object.entries({ extensionDevelopmentPath, extensionTestsPath });
    const payload = paths.map(([name, path]) => [name, `vscode-remote://${new URL(url).host}${path}`]);
    await page.goto(`${url}/?${new URLSearchParams({ workspace, payload: JSON.stringify(payload) })}`);
    const code = await exited;
    for (const error of pageErrors) console.log(`A page had an error: ${error}`);
    return code === 0 && pageErrors.length === 0;
  } finally {
    clearTimeout(timer);
    await browser.close();
  }
}
