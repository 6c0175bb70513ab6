import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { basename, extname, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, OnResolveResult, Plugin } from 'esbuild';
import { formatCount } from '../../format/wording.js';
import { ownModulePath } from '../system/installation.js';
import { commonJsStandIn } from './common-js.js';

export const CODE_EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
/** Of the fitness file with all that it imports, packages aside. Compiling is not under the run's memory limit, and cannot be stopped. */
export const MAX_SOURCE_BYTES = 20_000_000;

/** Each file that uses one of these names declares its own `__pbilFile`. */
export const FILE_DEFINES = {
  __dirname: '__pbilFile.dirname',
  __filename: '__pbilFile.filename',
  'import.meta': '__pbilFile',
};
const USES_OWN_PLACE = /__dirname|__filename|import\.meta/;
const COMPUTED_RELATIVE_NAME = /(\b(?:import|require)\(\s*)((?:`\.[^`]*\$\{|['"]\.[^'"]*['"]\s*\+).*)/g;

export type LoadedFiles = Map<string, string>;

/** Serves the user's files, unsaved text first, and records in `loaded` what was compiled. */
export function userFilesPlugin(buffers: Map<string, string>, loaded: LoadedFiles): Plugin {
  return {
    name: 'user files',
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        const stem = resolve(resolveDir, path);
        const names = [
          stem,
          stem.replace(/js$/, 'ts'),
          ...CODE_EXTENSIONS.flatMap((end) => [stem + end, resolve(stem, `index${end}`)]),
        ];
        const withoutFile = names.find((name) => buffers.has(name) && !existsSync(name));
        return withoutFile ? { path: withoutFile } : undefined;
      });
      build.onLoad({ filter: /\.node$/ }, ({ path }) => {
        const addon = JSON.stringify(path);
        return { contents: `module.exports = __pbilModules.requireOf(${addon})(${addon});`, loader: 'js' };
      });
      let bytes = 0;
      build.onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
        const unsaved = buffers.get(path);
        const size = unsaved === undefined ? (await stat(path)).size : Buffer.byteLength(unsaved);
        if ((bytes += size) > MAX_SOURCE_BYTES) return { errors: [{ text: tooLarge(path) }] };
        const saved = unsaved === undefined ? await readFile(path) : undefined;
        if (saved && isUtf16(saved))
          return {
            errors: [
              { text: `${basename(path)} is saved as UTF-16, which Node cannot load. Save it as UTF-8.` },
            ],
          };
        const text = unsaved ?? new TextDecoder().decode(saved);
        loaded.set(path, text);
        const extension = extname(path).toLowerCase();
        if (!CODE_EXTENSIONS.includes(extension)) return { contents: text, loader: 'default' };
        const loader: Loader = extension.endsWith('ts') ? 'ts' : 'js';
        return {
          contents: commonJsStandIn(text, path) ?? withOwnPlace(withoutWideGlobs(text), path),
          loader,
        };
      });
    },
  };
}

function tooLarge(path: string): string {
  return `With ${basename(path)}, the code and its imports are above the limit of ${formatCount(MAX_SOURCE_BYTES)} bytes. Read large data with readFileSync from 'node:fs'.`;
}

/** It starts with a byte order mark, or with a character of which one byte is 0. */
function isUtf16([first, second]: Uint8Array): boolean {
  return first + second === 0xff + 0xfe || (first === 0) !== (second === 0);
}

/** The declaration shares the first line, so that line numbers stay true. */
function withOwnPlace(text: string, filename: string): string {
  if (!USES_OWN_PLACE.test(text)) return text;
  return `const __pbilFile = __pbilModules.metaOf(${JSON.stringify(filename)}); ${text.replace(/^#!/, '//')}`;
}

/**
 * For a name such as `./${name}`, esbuild bundles every file that could match, logs and packages too. That suits only
 * TypeScript, or code in a folder of its own. A first term that esbuild cannot see through leaves the others to Node.
 */
function withoutWideGlobs(text: string): string {
  return text.replace(COMPUTED_RELATIVE_NAME, (whole, call: string, name: string) =>
    /^.\.[./]*\w[^$'"`]*\/.*\.[cm]?js['"`]|\.[cm]?ts['"`]/.test(name) ? whole : `${call}[].join() + ${name}`,
  );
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
        const own = ownModulePath(path, required ? 'require' : 'import');
        if (own) return external(own);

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
