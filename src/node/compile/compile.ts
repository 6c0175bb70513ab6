import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BuildFailure, type Message } from 'esbuild';
import type { Failure } from '../../records/events.js';
import type { FitnessSource } from '../messages/run.js';
import { bundlePath } from '../system/installation.js';
import { nearestFile, portablePath, realPath } from '../system/paths.js';
import { asFactory } from './bundle-edits.js';
import {
  CODE_EXTENSIONS,
  FILE_DEFINES,
  type LoadedFiles,
  packagesPlugin,
  userFilesPlugin,
} from './plugins.js';
import { FailureError, type Program } from './program.js';
import { unusedNames } from './unused-names.js';

/** Starts esbuild's process and compiles an empty file, so that the first run does not wait for either. */
export async function warmUp(): Promise<void> {
  const file = bundlePath('empty.ts');
  await compile({ file, buffers: { [file]: '' } });
}

/** Bundles the user's own files; packages stay where they are. Rejects with a `FailureError`. */
export async function compile(source: Pick<FitnessSource, 'file' | 'buffers'>): Promise<Program> {
  const file = resolve(source.file);
  // esbuild names files by their real paths, so unsaved text must be found under those too.
  const buffers = new Map(Object.entries(source.buffers ?? {}).map(([path, text]) => [realPath(path), text]));
  const entry = realPath(file);
  checkEntry(entry, buffers.has(entry));

  const folder = dirname(entry);
  const loaded: LoadedFiles = new Map();
  const plain = await bundle(entry, buffers, loaded, []);
  const files = [...loaded].sort(([a], [b]) => (portablePath(folder, a) < portablePath(folder, b) ? -1 : 1));
  const sources = Object.fromEntries(
    files.filter(([path]) => CODE_EXTENSIONS.includes(extname(path).toLowerCase())),
  );
  const unused = await unusedNames(entry, sources);
  const { code, map } =
    unused.targetSources.length > 0 ? await bundle(entry, buffers, loaded, unused.targetSources) : plain;
  return {
    file: entry,
    code: `${asFactory(code, map, entry)}\nconst __pbilUnused = ${JSON.stringify(unused)};`,
    map,
    sources,
    fingerprint: fingerprintOf(files.map(([, text]) => text)),
    imported: fingerprintOf(files.flatMap(([path, text]) => (path === entry ? [] : text))),
  };
}

/** The bundle delivers the exports of `entry`, and of the modules `starred` that it imports. */
async function bundle(
  entry: string,
  buffers: Map<string, string>,
  loaded: LoadedFiles,
  starred: string[],
): Promise<{ code: string; map: string }> {
  const folder = dirname(entry);
  const imports = [`./${basename(entry)}`, ...starred].map(
    (name, i) => `import * as m${i} from ${JSON.stringify(name)};`,
  );
  const { outputFiles } = await build({
    stdin: {
      contents: `${imports.join('')} __pbilDeliver({ exports: m0, unused: __pbilUnused, starred: [${starred.map((_, i) => `m${i + 1}`)}] });`,
      resolveDir: folder,
    },
    absWorkingDir: folder,
    outfile: resolve(folder, 'bundle.js'),
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    target: `node${process.versions.node}`,
    // Packages must resolve to the files that Node itself would load.
    conditions: [],
    mainFields: ['main'],
    ignoreAnnotations: true,
    keepNames: true,
    // esbuild finds the tsconfig of a file on the disk by itself.
    tsconfig: existsSync(entry) ? undefined : nearestFile(folder, 'tsconfig.json'),
    define: FILE_DEFINES,
    sourcemap: 'external',
    sourcesContent: false,
    banner: { js: '//' },
    logLevel: 'silent',
    plugins: [userFilesPlugin(buffers, loaded), packagesPlugin()],
  }).catch((error: BuildFailure) => {
    throw error.errors ? new FailureError(failureOf(error.errors[0], folder)) : error;
  });

  const [map, code] = outputFiles;
  return { code: code.text, map: withAbsoluteSources(map.text, folder) };
}

function checkEntry(file: string, unsaved: boolean): void {
  const refuse = (message: string): never => {
    throw new FailureError({ kind: 'usage', message });
  };
  if (!unsaved && !statSync(file, { throwIfNoEntry: false })?.isFile()) refuse(`There is no file ${file}.`);
  if (!CODE_EXTENSIONS.includes(extname(file).toLowerCase())) {
    refuse(`${file} is not a fitness file: its name must end in ${CODE_EXTENSIONS.join(', ')}.`);
  }
}

function failureOf({ text, location }: Message, folder: string): Failure {
  if (!location || location.file === '<stdin>') return { kind: 'code', message: text };
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length + 1;
  const file = portablePath(folder, resolve(folder, location.file));
  return { kind: 'code', message: text, location: { file, line: location.line, column } };
}

/** The bundle is never a file, so its map names the sources by absolute URLs. */
function withAbsoluteSources(text: string, folder: string): string {
  const map = JSON.parse(text) as { sources: string[] };
  const base = pathToFileURL(resolve(folder, 'bundle.js'));
  map.sources = map.sources.map((source) => new URL(source, base).href);
  return JSON.stringify(map);
}

function fingerprintOf(texts: string[]): string {
  const normalized = texts.map((text) => text.replaceAll('\r\n', '\n'));
  return createHash('sha256').update(JSON.stringify(normalized)).digest('hex');
}
