// Runs the editor tests whose path contains one of the arguments, or all of them.
// host/ runs inside the extension host; window/ drives the installed .vsix through a browser;
// page/ shows a page in the browser alone.
import { readdirSync } from 'node:fs';
import { startVitest } from 'vitest/node';
import { chromiumPath } from './harness/browser.mjs';
import { FEW_BUILT_INS, startServer } from './harness/code-server.mjs';
import { runHostSuite } from './harness/host-suite.mjs';

/** One window keeps little more than one core busy. Each lane has a server to itself, as has the host suite. */
const LANES = 2;

const filters = process.argv.slice(2);
const testsIn = (folder) =>
  readdirSync(folder)
    .map((name) => `${folder}/${name}`)
    .filter((path) => path.endsWith('.test.ts'))
    .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)));
const hostTests = testsIn('test/editor/host');
const windowTests = testsIn('test/editor/window');
const pageTests = testsIn('test/editor/page');
if (hostTests.length + windowTests.length + pageTests.length === 0)
  throw new Error(`No editor test matches ${filters.join(', ')}.`);

const lanes = Math.min(LANES, windowTests.length + pageTests.length);

const servers = [];
try {
  if (process.env.PBIL_CODE_SERVER) {
    const count = (windowTests.length > 0 ? lanes : 0) + Math.min(1, hostTests.length);
    while (servers.length < count)
      servers.push(await startServer({ extensions: servers[0]?.extensions, builtIns: FEW_BUILT_INS }));
  }
  await Promise.all([runHostTests(servers.at(-1)), runBrowserTests()]);
} finally {
  await Promise.all(servers.map((server) => server.stop()));
}

async function runHostTests(server) {
  if (hostTests.length > 0 && !(await runHostSuite(hostTests, server))) process.exitCode = 1;
}

/** Vitest sets the exit code itself when a test fails. */
async function runBrowserTests() {
  const include = [
    ...given(servers[0], 'PBIL_CODE_SERVER', windowTests),
    ...given(servers[0] ?? chromiumPath(), 'Chromium', pageTests),
  ];
  if (include.length === 0) return;
  const vitest = await startVitest('test', [], {
    config: false,
    watch: false,
    include,
    provide: { servers: servers.map(({ url, home, extensions, pid }) => ({ url, home, extensions, pid })) },
    testNamePattern: process.env.ONLY,
    reporters: ['verbose'],
    maxWorkers: lanes,
    // The files of a lane share its window and its browser.
    isolate: false,
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  });
  await vitest.close();
}

function given(isThere, need, tests) {
  if (isThere) return tests;
  for (const test of tests) console.log(`Skipped ${test}, which needs ${need}.`);
  return [];
}
