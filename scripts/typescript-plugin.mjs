import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const { version, contributes } = JSON.parse(readFileSync('package.json', 'utf8'));
const [{ name }] = contributes.typescriptServerPlugins;
export const PLUGIN_FOLDER = `node_modules/${name}`;

/** The TypeScript server loads a plugin only from the extension's node_modules, so a small package there leads to dist/. */
export function linkTypeScriptPlugin() {
  mkdirSync(PLUGIN_FOLDER, { recursive: true });
  writeFileSync(`${PLUGIN_FOLDER}/package.json`, JSON.stringify({ name, version, private: true }));
  writeFileSync(
    `${PLUGIN_FOLDER}/index.js`,
    "module.exports = require('../../dist/typescript-plugin.cjs').init;\n",
  );
  // The plugin offers these to fitness files that import Node's modules.
  cpSync('node_modules/@types/node', 'dist/node-types', { recursive: true });
}
