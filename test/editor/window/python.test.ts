import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { FEW_BUILT_INS } from '../harness/code-server.mjs';
import { writeFiles } from '../harness/files.mjs';
import { oneMax } from '../harness/fitness-files.mjs';
import { RUN } from '../harness/workbench.mjs';
import { useNewServer, useNewWindow } from './helpers';

/** Offers the Python extension's interface. A folder's selection is in its file `selected`. */
const STAND_IN = {
  'package.json': JSON.stringify({
    publisher: 'ms-python',
    name: 'python',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    activationEvents: ['onLanguage:python'],
  }),
  'main.js': `const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { Uri, workspace } = require('vscode');
exports.activate = () => {
  writeFileSync(workspace.workspaceFolders[0].uri.fsPath + '/activated', '');
  const getActiveEnvironmentPath = (resource) => {
    const path = readFileSync(workspace.getWorkspaceFolder(resource).uri.fsPath + '/selected', 'utf8');
    return { id: path, path };
  };
  const resolveEnvironment = async (path) =>
    existsSync(path) ? { executable: { uri: Uri.file(path + '/bin/python') } } : undefined;
  return { environments: { getActiveEnvironmentPath, resolveEnvironment } };
};`,
};

const scoredBy = (command: string, more: string) => `import { program } from 'pbil-lab/node';
export const bits = 8, goal = 'maximize', target = 7, fitness = program('${command}', ['score.py']);
${more}`;

const server = useNewServer({ builtIns: FEW_BUILT_INS });
beforeAll(() => writeFiles(join(server().home, 'built-in/python-stand-in'), STAND_IN));
const window = useNewWindow(
  {
    files: {
      'plain.ts': oneMax(),
      'served.ts': scoredBy('python3', 'export const sweep = { trials: 2 };'),
      'threads.ts': scoredBy('python', 'export const options = { workers: 2 };'),
      'score.py': 'import sys, installed\nfor line in sys.stdin:\n    print(installed.SCORE)',
    },
  },
  server,
);

const select = (path: string) => writeFileSync(join(window.folder, 'selected'), path);

function newEnvironment(name: string, packages: Record<string, string> = {}): string {
  const folder = join(server().home, name);
  execFileSync('python3', ['-m', 'venv', '--without-pip', folder]);
  const where = ['-c', 'import site; print(site.getsitepackages()[0])'];
  writeFiles(execFileSync(join(folder, 'bin/python'), where, { encoding: 'utf8' }).trim(), packages);
  return folder;
}

async function expectFailure(text: string | RegExp) {
  await window.openFile('served.ts');
  await window.command(RUN);
  await window.view.shows('failure', text);
  await window.closeEditors();
}

test('a file with no program does not start the Python extension', async () => {
  await window.openFile('plain.ts');
  await window.run();
  expect(existsSync(join(window.folder, 'activated'))).toBe(false);
});

test('python3 and python mean the selected environment, in a run, its workers and a sweep', async () => {
  select(newEnvironment('my env', { 'installed.py': 'SCORE = 7' }));
  for (const name of ['served.ts', 'threads.ts']) {
    await window.openFile(name);
    await (await window.run()).shows('status', 'Reached the target');
    await window.closeEditors();
  }
  await window.openFile('served.ts');
  const sweep = await window.newView(() => window.command('PBIL: Run Sweep'));
  await sweep.shows('status', /Complete/);
  expect(await sweep.part('failure').count()).toBe(0);
  expect(existsSync(join(window.folder, 'activated'))).toBe(true);
});

test('a failure names the interpreter, which is the one on the PATH if none is selected', async () => {
  const bare = newEnvironment('bare');
  select(bare);
  await expectFailure(`'installed' The interpreter was ${bare}/bin/python. To use another`);
  select('/gone/bin/python');
  await expectFailure('The selected Python, /gone/bin/python, was not found.');
  select('python');
  await expectFailure(/The interpreter was \S+\/python3\.(?! To use)/);
});
