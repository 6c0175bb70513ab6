import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { afterAll, beforeAll, beforeEach, expect, inject } from 'vitest';
import { Workbench } from '../harness/workbench.mjs';

/** The server of this lane. */
export const ownServer = () => inject('servers')[Number(process.env.VITEST_POOL_ID) - 1];

/**
 * One window for all the tests of a file, emptied after each; a failure leaves a picture in test-output/.
 * An error in any page fails the test.
 * `options` are those of `Workbench.open`.
 */
export function useWindow(options = {}, server = ownServer): Workbench {
  const window = new Workbench();
  beforeAll(async () => void (await window.open(server(), options)));
  beforeEach(({ task }) => async () => {
    if (task.result?.state === 'fail') await window.screenshot(task.name.replace(/\W+/g, '-'));
    await window.stopRuns();
    await window.closeEditors();
    expect(window.pageErrors.splice(0), 'errors in the pages').toEqual([]);
  });
  afterAll(() => window.close());
  return window;
}

/** VS Code keeps a buffer through a reload only once it has written a backup, a moment after the last edit. */
export function backups(): string {
  const folder = join(ownServer().home, 'data/User/Backups');
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join();
}

/** The value of `probe` once it has stopped changing. */
export async function settled<T>(probe: () => Promise<T>): Promise<T> {
  for (let earlier = await probe(); ;) {
    await sleep(500);
    const value = await probe();
    if (isDeepStrictEqual(value, earlier)) return value;
    earlier = value;
  }
}
