import { join } from 'node:path';

/** Set by the build. */
declare const PRODUCT_VERSION: string;
export const VERSION = PRODUCT_VERSION;

/** Every bundle sits in the same folder. */
export function bundlePath(name: string): string {
  return join(__dirname, name);
}

const OWN_MODULES = new Map([
  ['pbil-lab', { import: 'index.mjs', require: 'index.cjs' }],
  ['pbil-lab/node', { import: 'node.cjs', require: 'node.cjs' }],
  ['pbil-lab/problems', { import: 'problems.mjs', require: 'problems.cjs' }],
]);

/** Our own entry points need no `node_modules`. Undefined for any other name. */
export function ownModulePath(name: string, by: 'import' | 'require'): string | undefined {
  const files = OWN_MODULES.get(name);
  return files && bundlePath(files[by]);
}
