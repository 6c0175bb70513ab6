import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, inject } from 'vitest';
import { startServer } from '../harness/code-server.mjs';
import { Workbench } from '../harness/workbench.mjs';

/** The server of this lane. */
export const ownServer = () => inject('servers')[Number(process.env.VITEST_POOL_ID) - 1];

/** Quick runs are played back, as for a user, once a test allows motion. */
const STILL = { reducedMotion: 'reduce', settings: { 'pbil.playBackQuickRuns': true } };

/** Opening a window costs as much as four tests, so the files of a lane share this one. It ends with the lane. */
const shared = new Workbench();

/**
 * The lane's window, on a folder that holds only `files`. VS Code keeps the text of a closed file for a while,
 * so give them names that no other user of this window does.
 */
export function useWindow(options: { files: object; viewport?: object }): Workbench {
  beforeAll(async () => {
    if (shared.page) await shared.startOver(options);
    else await shared.open(ownServer(), { ...STILL, ...options });
  });
  return emptiedAfterEach(shared);
}

/** A new window for the tests of one file. `options` are those of `Workbench.open`. */
export function useNewWindow(options = {}, server = ownServer): Workbench {
  const window = new Workbench();
  beforeAll(async () => void (await window.open(server(), { ...STILL, ...options })));
  afterAll(() => window.close());
  return emptiedAfterEach(window);
}

/** A new server for the tests of one file, with all of VS Code's own extensions unless `options` name some. */
export function useNewServer(options = {}) {
  let server;
  beforeAll(
    async () => void (server = await startServer({ extensions: ownServer().extensions, ...options })),
  );
  afterAll(() => server.stop());
  return () => server;
}

/** A failure leaves a picture in test-output/, and an error in any page fails the test. */
function emptiedAfterEach(window: Workbench): Workbench {
  beforeEach(({ task }) => async () => {
    if (task.result?.state === 'fail') await window.screenshot(task.name.replace(/\W+/g, '-'));
    await window.stopRuns();
    await window.closeEditors();
    expect(window.pageErrors.splice(0), 'errors in the pages').toEqual([]);
  });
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
