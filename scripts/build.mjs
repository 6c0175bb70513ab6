// Builds dist/ unless it is up to date. Name bundles to build only those; --types adds the library's declarations.
import { chmodSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { buildKernel } from './build-kernel.mjs';
import { buildTypes } from './build-types.mjs';
import { writeNotices } from './notices.mjs';
import { linkTypeScriptPlugin, PLUGIN_FOLDER } from './typescript-plugin.mjs';
import { unlessUpToDate } from './up-to-date.mjs';

const { values, positionals } = parseArgs({
  options: { types: { type: 'boolean' } },
  allowPositionals: true,
});
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const forNode = (entry) => ({
  entryPoints: [entry],
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode', 'esbuild'],
});
const portable = (entry, format) => ({
  entryPoints: [entry],
  platform: 'neutral',
  mainFields: ['module', 'main'],
  format,
  target: 'es2023',
});

const bundles = {
  'index.mjs': portable('src/index.ts', 'esm'),
  'index.cjs': portable('src/index.ts', 'cjs'),
  'problems.mjs': portable('src/benchmarks/index.ts', 'esm'),
  'problems.cjs': portable('src/benchmarks/index.ts', 'cjs'),
  'node.cjs': forNode('src/node.ts'),
  'cli.cjs': forNode('src/cli/main.ts'),
  'supervisor.cjs': forNode('src/node/process/supervisor/main.ts'),
  'worker.cjs': forNode('src/node/tasks/main.ts'),
  'extension.cjs': forNode('src/extension/main.ts'),
  'typescript-plugin.cjs': forNode('src/typescript-plugin/main.ts'),
  'figures.cjs': { ...portable('webview/svg/main.ts', 'cjs'), minify: true },
  'webview.js': { entryPoints: ['webview/main.ts'], format: 'iife', target: 'es2022', minify: true },
};

const OUTPUTS = [...Object.keys(bundles), 'webview.css', 'NOTICES.txt', 'node-types'].map(
  (name) => `dist/${name}`,
);

await buildKernel();
if (positionals.length > 0) await buildBundles(positionals);
else
  await unlessUpToDate('bundles', [...OUTPUTS, PLUGIN_FOLDER], async () =>
    writeNotices(await buildBundles(Object.keys(bundles))),
  );
if (values.types) await buildTypes();

/** Resolves to esbuild's account of what went into each. */
async function buildBundles(names) {
  const results = await Promise.all(
    names.map((name) =>
      build({
        bundle: true,
        metafile: true,
        outfile: `dist/${name}`,
        define: { PRODUCT_VERSION: JSON.stringify(version) },
        logLevel: 'warning',
        ...bundles[name],
      }),
    ),
  );
  if (names.includes('cli.cjs')) chmodSync('dist/cli.cjs', 0o755);
  if (names.includes('typescript-plugin.cjs')) linkTypeScriptPlugin();
  return results.map(({ metafile }) => metafile);
}
