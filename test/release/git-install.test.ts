import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { expectInstallationToWork } from '../package/installing.js';

test('installed from a git URL, the command runs and the library imports with its types', () => {
  expectInstallationToWork(`git+${pathToFileURL(resolve('.'))}`);
});
