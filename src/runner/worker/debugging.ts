import { fileURLToPath } from 'node:url';
import { parentPort } from 'node:worker_threads';
import type { FromWorker } from '../job-protocol.js';
import type { Program } from '../program.js';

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
export function sourceMapComment({ map, sources }: Program): string {
  const parsed = JSON.parse(map) as { sources: string[] };
  const sourcesContent = parsed.sources.map((url) => sources[fileURLToPath(url)] ?? null);
  const text = Buffer.from(JSON.stringify({ ...parsed, sourcesContent })).toString('base64');
  return `//# sourceMappingURL=data:application/json;base64,${text}\n`;
}
