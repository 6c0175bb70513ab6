import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import type { Program } from '../compile/program.js';
import type { FromWorker } from '../process/job-protocol.js';

/** Opens this thread's inspector, and blocks until a debugger has attached. The supervisor can still stop it. */
export async function waitForDebugger(): Promise<void> {
  const inspector = await import('node:inspector');
  if (inspector.url()) return;
  inspector.open(0, '127.0.0.1');
  const address = inspector.url();
  if (!address) throw new Error('The debugger could not open a port on 127.0.0.1.');
  parentPort?.postMessage({ type: 'inspecting', address } satisfies FromWorker);
  inspector.waitForDebugger();
}

/** The map holds the sources' text, so that a debugger can show a buffer that has no file. */
export function sourceMapComment({ map, sources }: Program, debuggedAs: string): string {
  const parsed = JSON.parse(map) as { sources: string[] };
  const paths = parsed.sources.map((url) => fileURLToPath(url));
  const text = JSON.stringify({
    ...parsed,
    sources: paths.map((path) => pathToFileURL(reachedFrom(debuggedAs, path)).href),
    sourcesContent: paths.map((path) => sources[path] ?? null),
  });
  return `//# sourceMappingURL=data:application/json;base64,${Buffer.from(text).toString('base64')}\n`;
}

/** Spells a real path through the same links as `place`, since breakpoints are set by the editor's spelling. */
export function reachedFrom(place: string, realPath: string): string {
  if (existsSync(place) && (realPath + sep).startsWith(realpathSync(place) + sep))
    return join(place, relative(realpathSync(place), realPath));
  return dirname(place) === place ? realPath : reachedFrom(dirname(place), realPath);
}
