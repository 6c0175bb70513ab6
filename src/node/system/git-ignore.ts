import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { portablePath } from './paths.js';

const PATIENCE_MILLISECONDS = 5000;

/** Those of the absolute `paths` that git ignores. In a repository where git cannot answer, that is all of them. */
export function ignoredByGit(paths: string[]): Set<string> {
  const roots = paths.map(repositoryOf);
  const ignored = [...new Set(roots)].flatMap((root) =>
    root === undefined
      ? []
      : ignoredIn(
          root,
          paths.filter((_, index) => roots[index] === root),
        ),
  );
  return new Set(ignored);
}

function repositoryOf(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return existsSync(join(folder, '.git')) ? folder : repositoryOf(folder);
}

function ignoredIn(root: string, paths: string[]): string[] {
  // The dot keeps a name that starts with a colon from being read as a pattern.
  const names = paths.map((path) => `./${portablePath(root, path)}`);
  const { status, stdout } = spawnSync('git', ['-C', root, 'check-ignore', '-z', '--stdin'], {
    input: names.join('\0'),
    encoding: 'utf8',
    timeout: PATIENCE_MILLISECONDS,
    windowsHide: true,
  });
  if (status !== 0 && status !== 1) return paths;
  const ignored = new Set(stdout.split('\0'));
  return paths.filter((_, index) => ignored.has(names[index]));
}
