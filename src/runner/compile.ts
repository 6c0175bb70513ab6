import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { init as lexerReady, parse as lex } from 'es-module-lexer';
import { build, type BuildFailure, type Message } from 'esbuild';
import type { Failure } from '../runlog/events.js';
import {
  CODE_EXTENSIONS,
  ENTRY_IMPORT,
  FILE_DEFINES,
  type LoadedFiles,
  packagesPlugin,
  userFilesPlugin,
} from './compile-plugins.js';
import { bundlePath } from './installation.js';
import type { FitnessSource } from './messages.js';
import { portablePath } from './paths.js';
import { FailureError, type Program } from './program.js';

/** Starts esbuild's process and compiles an empty file, so that the first run does not wait for either. */
export async function warmUp(): Promise<void> {
  const file = bundlePath('empty.ts');
  await compile({ file, buffers: { [file]: '' } });
}

/** Bundles the user's own files; packages stay where they are. Rejects with a `FailureError`. */
export async function compile(source: Pick<FitnessSource, 'file' | 'buffers'>): Promise<Program> {
  const file = resolve(source.file);
  const buffers = new Map(Object.entries(source.buffers ?? {}).map(([path, text]) => [realPath(path), text]));
  const entry = realPath(file);
  checkEntry(entry, buffers.has(entry));

  const folder = dirname(entry);
  const loaded: LoadedFiles = new Map();
  const { outputFiles } = await build({
    stdin: {
      contents: `import * as members from '${ENTRY_IMPORT}'; __pbilDeliver(members);`,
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
    define: FILE_DEFINES,
    sourcemap: 'external',
    sourcesContent: false,
    banner: { js: '//' },
    logLevel: 'silent',
    plugins: [userFilesPlugin(entry, buffers, loaded), packagesPlugin()],
  }).catch((error: BuildFailure) => {
    throw error.errors ? new FailureError(failureOf(error.errors[0], folder)) : error;
  });

  await lexerReady;
  const [map, bundle] = outputFiles;
  const files = [...loaded].sort(([a], [b]) => (portablePath(folder, a) < portablePath(folder, b) ? -1 : 1));
  return {
    file: entry,
    code: asFactory(bundle.text, entry),
    map: withAbsoluteSources(map.text, folder),
    sources: Object.fromEntries(
      files.filter(([path]) => CODE_EXTENSIONS.includes(extname(path).toLowerCase())),
    ),
    fingerprint: fingerprintOf(files.map(([, text]) => text)),
  };
}

/** esbuild names files by their real paths, so unsaved text must be found under those too. */
function realPath(path: string): string {
  const folder = dirname(path);
  if (existsSync(path)) return realpathSync(path);
  return existsSync(folder) ? resolve(realpathSync(folder), basename(path)) : resolve(path);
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

/**
 * Wraps the bundle in a function, so that each call has module state of its own. Imports cannot stay inside,
 * and move to the end; every other character keeps its place in the source map.
 */
function asFactory(bundle: string, entry: string): string {
  const pieces: string[] = [];
  const imports: string[] = [];
  let done = bundle.indexOf('\n');
  for (const { d: dynamicAt, ss: from, se: to } of lex(bundle)[0]) {
    if (dynamicAt !== -1) continue;
    const statement = bundle.slice(from, to);
    pieces.push(bundle.slice(done, from), statement.replace(/[^\n]/g, ' '));
    imports.push(`${statement};`);
    done = to;
  }
  return [
    `export default () => new Promise((deliver, fail) => load(deliver).catch(fail)); async function load(__pbilDeliver) {${pieces.join('')}${bundle.slice(done)}}`,
    ...imports,
    `import { createRequire as __pbilCreateRequire } from 'node:module';`,
    `const require = __pbilCreateRequire(${JSON.stringify(entry)});`,
  ].join('\n');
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
