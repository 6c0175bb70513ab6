// The installed extension in a real VS Code, beside a second extension that watches their shared host.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../editor/harness/code-server.mjs';
import { writeFiles } from '../editor/harness/files.mjs';
import { Workbench } from '../editor/harness/workbench.mjs';
import { scratch } from './tools.mjs';

const READINGS = join(scratch, 'host.txt');
let installing;

/** Gives `work` a function that opens a new window, with the options of `Workbench.open`, in place of the last. */
export async function withEditor(work) {
  const server = await startServer({ extensions: await (installing ??= install()) });
  let window;
  try {
    await work(async (options) => {
      await window?.close();
      return (window = new Workbench()).open(server, options);
    });
  } finally {
    await window?.close();
    await server.stop();
  }
}

/** The newest window's extension host during `action`: its longest pause in ms, its peak MB, and its share of a core. */
export async function watchHost(action) {
  writeFileSync(READINGS, '');
  const result = await action();
  const all = readFileSync(READINGS, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const newest = Math.max(...all.map(({ born }) => born));
  const readings = all.filter(({ born }) => born === newest);
  const most = (key) => (readings.length > 0 ? Math.max(...readings.map((each) => each[key])) : NaN);
  const grown = (key) => readings.at(-1)?.[key] - readings.at(0)?.[key];
  return { result, pause: most('pause'), megabytes: most('rss') / 2 ** 20, load: grown('cpu') / grown('at') };
}

async function install() {
  const installer = await startServer();
  const extensions = join(scratch, 'extensions');
  cpSync(installer.extensions, extensions, { recursive: true });
  await installer.stop();
  // A running server would take a new folder for a leftover, and ignore it.
  installWatcher(extensions);
  return extensions;
}

function installWatcher(extensions) {
  const [publisher, name, version] = ['bench', 'pauses', '1.0.0'];
  const manifest = {
    publisher,
    name,
    version,
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    activationEvents: ['*'],
  };
  writeFiles(join(extensions, name), {
    'package.json': JSON.stringify(manifest),
    'main.js': `let last = performance.now(), written = last, pause = 0;
      setInterval(() => {
        const at = performance.now();
        pause = Math.max(pause, at - last);
        if (at - written > 100) {
          const { user, system } = process.cpuUsage();
          const reading = { born: performance.timeOrigin, at, pause, rss: process.memoryUsage.rss(), cpu: (user + system) / 1000 };
          require('fs').appendFileSync(${JSON.stringify(READINGS)}, JSON.stringify(reading) + '\\n');
          [written, pause] = [at, 0];
        }
        last = performance.now();
      }, 10);`,
  });
  const list = join(extensions, 'extensions.json');
  const entry = {
    identifier: { id: `${publisher}.${name}` },
    version,
    relativeLocation: name,
    metadata: { source: 'vsix' },
    location: { $mid: 1, scheme: 'file', path: join(extensions, name) },
  };
  writeFileSync(list, JSON.stringify([...JSON.parse(readFileSync(list, 'utf8')), entry]));
}
