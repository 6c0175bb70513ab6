// Writes this platform's .vsix in the root, or with --all every platform's.
import { statSync } from 'node:fs';
import { packVsix, TARGETS } from './vsix.mjs';

const MAX_MEGABYTES = 8;

for (const path of await packVsix('.', process.argv.includes('--all') ? TARGETS : undefined)) {
  const megabytes = statSync(path).size / 1e6;
  if (megabytes >= MAX_MEGABYTES)
    throw new Error(`${path} has ${megabytes.toFixed(1)} MB, over ${MAX_MEGABYTES}.`);
  console.log(`${megabytes.toFixed(1)} MB. Install it with: code --install-extension ${path}`);
}
