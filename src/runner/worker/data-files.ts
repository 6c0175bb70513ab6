import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const { readFileSync } = fs;

/**
 * Notes the files that the user's code reads while it loads. They define the problem as much as the code does,
 * so a sweep or a resumed run must notice when one changes.
 */
export class DataFiles {
  private readonly digests = new Map<string, { stamp: string; digest: string }>();
  private watching = false;

  constructor() {
    for (const name of ['readFileSync', 'readFile', 'createReadStream'] as const) this.intercept(fs, name);
    this.intercept(fs.promises, 'readFile');
    syncBuiltinESMExports();
  }

  async during<T>(load: () => Promise<T>): Promise<T> {
    this.watching = true;
    try {
      return await load();
    } finally {
      this.watching = false;
    }
  }

  /** Over the contents alone, whatever their line ends, so that it is the same on another machine. */
  fingerprint(): string {
    const digests = [...this.digests.values()].map(({ digest }) => digest);
    return digests.length > 0 ? sha256(digests.sort().join()) : '';
  }

  private intercept<Name extends string>(
    holder: Record<Name, (...args: never[]) => unknown>,
    name: Name,
  ): void {
    const original = holder[name];
    holder[name] = (...args) => {
      if (this.watching) this.note(args[0]);
      return original.apply(holder, args);
    };
  }

  private note(file: unknown): void {
    if (typeof file !== 'string' && !(file instanceof URL)) return;
    try {
      const path = resolve(file instanceof URL ? fileURLToPath(file) : file);
      const status = fs.statSync(path);
      // Empty files include those under /proc, whose contents are never the same twice.
      if (!status.isFile() || status.size === 0 || path.includes(`${sep}node_modules${sep}`)) return;
      const stamp = `${status.size} ${status.mtimeMs}`;
      if (this.digests.get(path)?.stamp === stamp) return;
      this.digests.set(path, {
        stamp,
        digest: sha256(readFileSync(path, 'latin1').replaceAll('\r\n', '\n')),
      });
    } catch {
      // The user's own call is about to fail, with a better stack.
    }
  }
}

function sha256(text: string): string {
  return createHash('sha256').update(text, 'latin1').digest('hex');
}
