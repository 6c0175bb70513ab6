import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { basename, dirname, extname, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, OnResolveResult, Plugin } from 'esbuild';
import { formatCount } from '../runlog/wording.js';
import { bundlePath } from './installation.js';

export const CODE_EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
export const ENTRY_IMPORT = 'pbil:entry';
/** Of the fitness file with all that it imports, packages aside. Compiling is not under the run's memory limit, and cannot be stopped. */
export const MAX_SOURCE_BYTES = 20_000_000;

/** Our own entry points, which need no `node_modules`. */
const OWN_MODULES = new Map([
  ['pbil-lab', 'index.mjs'],
  ['pbil-lab/node', 'node.cjs'],
  ['pbil-lab/problems', 'problems.mjs'],
]);

/** Each file that uses one of these names declares its own `__pbilFile`. */
export const FILE_DEFINES = {
  __dirname: '__pbilFile.dirname',
  __filename: '__pbilFile.filename',
  'import.meta': '__pbilFile',
};
const USES_OWN_PLACE = /__dirname|__filename|import\.meta/;

export type LoadedFiles = Map<string, string>;

/** Serves the user's files, unsaved text first, and records in `loaded` what was compiled. */
export function userFilesPlugin(entry: string, buffers: Map<string, string>, loaded: LoadedFiles): Plugin {
  return {
    name: 'user files',
    setup(build) {
      build.onResolve({ filter: new RegExp(`^${ENTRY_IMPORT}$`) }, () => ({ path: entry }));
      build.onResolve({ filter: /^\./ }, ({ path, importer }) => {
        const stem = resolve(dirname(importer), path);
        const names = [
          stem,
          stem.replace(/js$/, 'ts'),
          ...CODE_EXTENSIONS.flatMap((end) => [stem + end, resolve(stem, `index${end}`)]),
        ];
        const withoutFile = names.find((name) => buffers.has(name) && !existsSync(name));
        return withoutFile ? { path: withoutFile } : undefined;
      });
      let bytes = 0;
      build.onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
        const unsaved = buffers.get(path);
        const size = unsaved === undefined ? (await stat(path)).size : Buffer.byteLength(unsaved);
        if ((bytes += size) > MAX_SOURCE_BYTES) return { errors: [{ text: tooLarge(path) }] };
        const text = unsaved ?? new TextDecoder().decode(await readFile(path));
        loaded.set(path, text);
        const extension = extname(path).toLowerCase();
        if (!CODE_EXTENSIONS.includes(extension)) return { contents: text, loader: 'default' };
        const loader: Loader = extension.endsWith('ts') ? 'ts' : 'js';
        return { contents: USES_OWN_PLACE.test(text) ? withOwnPlace(text, path) : text, loader };
      });
    },
  };
}

function tooLarge(path: string): string {
  return `With ${basename(path)}, the code and its imports are above the limit of ${formatCount(MAX_SOURCE_BYTES)} bytes. Read large data with readFileSync from 'node:fs'.`;
}

/** The declaration shares the first line, so that line numbers stay true. */
function withOwnPlace(text: string, filename: string): string {
  const place = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
  return `const __pbilFile = ${JSON.stringify(place)}; ${text.replace(/^#!/, '//')}`;
}

/** Leaves packages out of the bundle, under absolute paths, since they may load native code or files of their own. */
export function packagesPlugin(): Plugin {
  const resolving = Symbol('resolving');
  return {
    name: 'packages',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
        if (pluginData === resolving || isBuiltin(path)) return undefined;
        const required = kind === 'require-call';
        const external = (file: string): OnResolveResult => ({
          path: required ? file : pathToFileURL(file).href,
          external: true,
        });
        const own = OWN_MODULES.get(path);
        if (own) return external(bundlePath(required ? own.replace('.mjs', '.cjs') : own));

        const { path: found } = await build.resolve(path, {
          kind,
          resolveDir,
          importer,
          pluginData: resolving,
        });
        const nodeCanLoad = found.includes(`${sep}node_modules${sep}`) && !/\.(json|[cm]?ts)$/.test(found);
        return nodeCanLoad ? external(found) : undefined;
      });
    },
  };
}
