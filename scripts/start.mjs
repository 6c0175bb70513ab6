// Opens VS Code with the built extension on examples/. With no editor to be had, it runs one in the terminal.
import { spawn, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';

const EDITORS = ['code', 'code-insiders', 'codium'];
const examples = resolve('examples');
const example = resolve(examples, 'onemax.ts');
const editorArguments = [`--extensionDevelopmentPath=${resolve('.')}`, '--new-window', examples, example];

const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

function openInstalledEditor() {
  // On Windows these commands are batch files, which only a shell starts.
  const shell = process.platform === 'win32';
  const words = shell ? editorArguments.map((word) => `"${word}"`) : editorArguments;
  return EDITORS.some((editor) => spawnSync(editor, words, { shell, stdio: 'ignore' }).status === 0);
}

async function openDownloadedEditor() {
  const executable = await downloadAndUnzipVSCode().catch(() => undefined);
  if (!executable) return false;
  const profile = `--user-data-dir=${resolve('.vscode-test/user-data')}`;
  const editor = spawn(executable, [profile, ...editorArguments], { stdio: 'ignore' });
  return new Promise((done) => editor.on('error', () => done(false)).on('exit', (code) => done(code === 0)));
}

if (hasDisplay && (openInstalledEditor() || (await openDownloadedEditor()))) {
  console.log('In VS Code, press F1 and choose "PBIL: Run Current File as Fitness Function".');
} else {
  const reason = hasDisplay ? 'VS Code could not be found or downloaded' : 'There is no display for VS Code';
  console.log(`${reason}, so examples/onemax.ts runs in the terminal instead.\n`);
  const run = spawnSync(process.execPath, ['dist/cli.cjs', 'run', example], { stdio: 'inherit' });
  process.exitCode = run.status ?? 1;
}
