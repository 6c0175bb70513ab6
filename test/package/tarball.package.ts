import { test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { expectInstallationToWork, run } from './installing.js';

test('installed from a tarball, the command runs and the library imports with its types', () => {
  const { folder, path } = workspace();
  const [{ filename }] = JSON.parse(run(`npm pack --json --pack-destination "${folder}"`, '.'));
  expectInstallationToWork(path(filename));
});
