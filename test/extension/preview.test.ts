import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { runFile } from '../../dist/node.cjs';
import { Preview } from '../../src/extension/view/preview.js';
import { type PartRead, readLog, readLogInParts } from '../../src/node/log/reader.js';
import { ONE_MAX_FILE } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

async function longLog() {
  const space = workspace({ 'f.ts': ONE_MAX_FILE.replace('20', '10_000') });
  const options = { algorithm: 'pbil' as const, seed: 1, maxEvaluations: 5000 };
  const { log } = await runFile({ file: space.path('f.ts'), log: { folder: space.path('runs') }, options });
  return { ...space, log: log as string };
}

/** Reads a log for a view that is ready, on a clock that gains 400 ms with each part. */
async function readWithPreview(log: string) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const source: { partRead?: PartRead } = {};
  const posted: any[] = [];
  const shares: number[] = [];
  const preview = new Preview(source, (message) => posted.push(structuredClone(message)));
  preview.ready();
  const outcome = await readLogInParts(log, (part) => {
    now += 400;
    shares.push(part.share);
    source.partRead = part;
    preview.update();
  }).catch((error: Error) => error);
  return { outcome, posted, shares };
}

afterEach(() => vi.restoreAllMocks());

test('a log that is being read is shown once a second, with its own frames, and is then whole', async () => {
  const { log } = await longLog();
  const { outcome, posted, shares } = await readWithPreview(log);
  const whole = await readLog(log);
  expect(isDeepStrictEqual(outcome, whole)).toBe(true);
  expect(shares.at(-1)).toBe(1);
  expect(posted.length).toBeGreaterThan(1);
  expect(posted.map(({ share }) => share)).toEqual(shares.filter((_, part) => part % 3 === 0));
  expect(posted[0].frames.at(-1).evaluations).toBeLessThan(whole.end!.evaluations);
  const isLogged = (frame) => whole.frames.some((logged) => isDeepStrictEqual(frame, logged));
  expect(posted[0].frames.every(isLogged)).toBe(true);
});

test('damage after the first picture is still reported with its line', async () => {
  const { log, write, path } = await longLog();
  const lines = readFileSync(log, 'utf8').trimEnd().split('\n');
  write('damaged.jsonl', [...lines.slice(0, -1), 'damaged', lines.at(-1)].join('\n'));
  const { outcome, posted } = await readWithPreview(path('damaged.jsonl'));
  expect(posted).not.toEqual([]);
  expect(String(outcome)).toContain(`Line ${lines.length} of ${path('damaged.jsonl')} is not JSON.`);
});

test('nothing is posted before the view is ready, or before the log has a frame', () => {
  const state: any = { start: { bits: 1, options: {} }, frames: [] };
  const posted: unknown[] = [];
  const [waiting, ready] = [0, 1].map(
    () => new Preview({ partRead: { state, share: 0.1 } }, (message) => posted.push(message)),
  );
  ready.ready();
  state.frames.push({ evaluations: 1 });
  waiting.update();
  expect(posted).toHaveLength(0);
  ready.update();
  waiting.ready();
  expect(posted).toHaveLength(2);
});
