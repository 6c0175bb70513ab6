// A real VS Code with no download: code-server, from the prefix that PBIL_CODE_SERVER names.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packVsix } from '../../../scripts/vsix.mjs';
import { scratchFolder, writeFiles } from './files.mjs';
import { treeOf } from './processes.mjs';

export const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'update.mode': 'none',
  'pbil.playBackQuickRuns': false,
  // Each of these would take CPU time from the tests.
  'editor.cursorBlinking': 'solid',
  'typescript.tsserver.useSyntaxServer': 'never',
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
};

/** Those of VS Code's own extensions that the tests of runs need. The TypeScript server is not among them. */
export const FEW_BUILT_INS = [
  'javascript',
  'markdown-basics',
  'markdown-language-features',
  'ms-vscode.js-debug',
  'theme-defaults',
  'typescript-basics',
];

/** code-server's own Node; its extension host fails under Node 20. */
export function serverNode() {
  return join(process.env.PBIL_CODE_SERVER, 'bin/node');
}

function commandFor(home, extensions, flags) {
  const entry = join(process.env.PBIL_CODE_SERVER, 'share/code-server/out/node/entry.js');
  const folders = ['--user-data-dir', join(home, 'data'), '--extensions-dir', extensions];
  const xdg = { XDG_CONFIG_HOME: join(home, 'config'), XDG_DATA_HOME: join(home, 'share') };
  const env = { ...process.env, ...xdg, HOME: home, EXTENSIONS_GALLERY: '{}' };
  // Nothing here uses the network, and reading certificates slows the start of every process.
  delete env.NODE_EXTRA_CA_CERTS;
  return [serverNode(), [entry, ...folders, ...flags], { env }];
}

/**
 * Starts a server on a free port, with the built extension packed and installed unless `extensions` names a
 * folder of installed ones. It has all of VS Code's own extensions, unless `builtIns` names some.
 * Resolves to `{ url, home, extensions, pid, stop }`; stopping removes `home`.
 */
export async function startServer({ extensions, builtIns, trustEverything = true } = {}) {
  const home = scratchFolder();
  writeFiles(home, { 'data/User/settings.json': JSON.stringify(SETTINGS) });
  if (!extensions) {
    extensions = join(home, 'extensions');
    execFileSync(...commandFor(home, extensions, ['--install-extension', ...(await packVsix(home))]));
  }
  const disabled = ['telemetry', 'update-check', 'proxy', 'getting-started-override'];
  if (trustEverything) disabled.push('workspace-trust');
  const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--ignore-last-opened'];
  if (builtIns) flags.push('--builtin-extensions-dir', linkBuiltIns(builtIns, join(home, 'built-in')));
  const server = spawn(
    ...commandFor(home, extensions, [...flags, ...disabled.map((name) => `--disable-${name}`)]),
  );
  const exited = once(server, 'exit');
  const url = await listeningUrl(server);
  const stop = async () => {
    killWithDescendants(server.pid);
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { url, home, extensions, pid: server.pid, stop };
}

function linkBuiltIns(names, folder) {
  const all = join(process.env.PBIL_CODE_SERVER, 'share/code-server/lib/vscode/extensions');
  mkdirSync(folder);
  for (const name of names) symlinkSync(join(all, name), join(folder, name));
  return folder;
}

/** The server has no process group of its own, so that Ctrl-C reaches it. */
function killWithDescendants(root) {
  for (const { pid } of treeOf(root)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has already ended.
    }
  }
}

function listeningUrl(server) {
  return new Promise((resolve, reject) => {
    let errors = '';
    server.stderr.on('data', (text) => (errors += text));
    server.on('exit', () => reject(new Error(`code-server ended.\n${errors}`)));
    createInterface(server.stdout).on('line', (line) => {
      const url = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (url) resolve(url);
    });
  });
}
