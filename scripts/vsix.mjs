import { readFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { buildTypes } from './build-types.mjs';

/** The .vsix holds this machine's esbuild binary, so it serves only this platform. */
const target = `${process.platform}-${process.arch === 'arm' ? 'armhf' : process.arch}`;

/** Packs the built extension and fresh declarations into `folder`, and resolves to the file's path. */
export async function packVsix(folder) {
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const packagePath = `${folder}/${name}-${target}-${version}.vsix`;
  await buildTypes();
  await createVSIX({
    packagePath,
    target,
    useYarn: false,
    skipLicense: true,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  return packagePath;
}
