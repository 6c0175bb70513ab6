import { createRequire, Module } from 'node:module';
import { basename, dirname, extname, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { Program } from '../compile/program.js';
import { bundlePath, ownModulePath } from '../system/installation.js';
import { isSamePath } from '../system/paths.js';
import { reachedFrom } from './debugging.js';

/** A CommonJS file as the bundle holds it, with a way to get each module that it names in plain text. */
export interface CommonJsFile {
  filename: string;
  text: string;
  /** What `text` calls in place of `import(…)`. */
  importName: string;
  /** By `require ${name}` or `import ${name}`. */
  known: Record<string, () => unknown>;
}

/** What Node gives each file, and a bundle loses: loading from the file's own place. The bundle calls these methods. */
export class NodeModules {
  private readonly cache: NodeJS.Dict<Module>;
  /** The user's files that only the bundle can give. */
  private readonly bundled: Set<string>;
  private readonly debuggedAs?: string;

  constructor({ file, sources, debuggedAs }: Program) {
    this.debuggedAs = debuggedAs;
    this.cache = createRequire(file).cache;
    this.bundled = new Set(Object.keys(sources));
  }

  /** Forgets the user's CommonJS modules, so that each load has module state of its own. */
  afresh(): this {
    for (const path of Object.keys(this.cache)) {
      const isOwn = isSamePath(dirname(path), bundlePath('.'));
      if (!isOwn && !path.includes(`${sep}node_modules${sep}`) && extname(path) !== '.node')
        Reflect.deleteProperty(this.cache, path);
    }
    return this;
  }

  /** `import.meta`. */
  metaOf(filename: string): ImportMeta {
    const resolve = (specifier: string): string => urlOf(specifier, filename);
    return { url: pathToFileURL(filename).href, filename, dirname: dirname(filename), resolve };
  }

  requireOf(filename: string, known: CommonJsFile['known'] = {}): NodeJS.Require {
    const native = createRequire(filename);
    const resolve = (name: string, options?: NodeJS.RequireResolveOptions): string =>
      ownModulePath(name, 'require') ?? native.resolve(name, options);
    const require = (name: string): unknown => {
      if (known[`require ${name}`]) return known[`require ${name}`]();
      const path = resolve(name);
      this.refuseSecondCopy(path);
      return native(path);
    };
    return Object.assign(require, native, { resolve: Object.assign(resolve, native.resolve) });
  }

  importOf(filename: string, known: CommonJsFile['known'] = {}) {
    return async (specifier: unknown, options?: ImportCallOptions): Promise<unknown> => {
      const name = String(specifier);
      if (known[`import ${name}`]) return known[`import ${name}`]();
      const url = urlOf(name, filename);
      if (url.startsWith('file:')) this.refuseSecondCopy(fileURLToPath(url));
      // As with a plain import, JSON needs no attribute.
      const isJson = options?.with?.type === 'json' || url.endsWith('.json');
      return isJson ? import(url, { with: { type: 'json' } }) : import(url);
    };
  }

  /** Runs a CommonJS file outside the bundle, whose code is all in strict mode. `holder` gets its exports. */
  runCommonJs(holder: { exports: unknown }, { filename, text, importName, known }: CommonJsFile): void {
    const loaded = this.cache[filename];
    const module = loaded ?? Object.assign(new Module(filename), { filename, path: dirname(filename) });
    // A getter, since a circular `require` reads the exports while they are being made.
    Object.defineProperty(holder, 'exports', { get: () => module.exports });
    if (loaded) return;

    this.cache[filename] = module;
    module.require = this.requireOf(filename, known);
    const scope = {
      exports: module.exports,
      require: module.require,
      module,
      __filename: filename,
      __dirname: module.path,
      [importName]: this.importOf(filename, known),
    };
    const shownAs = this.debuggedAs ? reachedFrom(this.debuggedAs, filename) : filename;
    compileFunction(text, Object.keys(scope), { filename: shownAs }).apply(
      module.exports,
      Object.values(scope),
    );
    module.loaded = true;
  }

  private refuseSecondCopy(path: string): void {
    if (!this.bundled.has(path) || path in this.cache || extname(path) === '.cjs') return;
    throw new Error(
      `${basename(path)} is loaded both by a plain name and by a computed one, which would make two copies of it. Use one way for both.`,
    );
  }
}

function urlOf(specifier: string, parent: string): string {
  const own = ownModulePath(specifier, 'import');
  return own ? pathToFileURL(own).href : resolveImport(specifier, pathToFileURL(parent).href);
}
