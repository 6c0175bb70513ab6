import { readdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { copyLog, readLog, resultOf, runFile, saveState } from '../../dist/node.cjs';
import { STRIDE } from '../support/fuzz.js';
import { failingFile, ONE_MAX_FILE } from '../support/problems.js';
import { RESAVED } from '../support/resaved.js';
import { workspace } from '../support/workspace.js';

const INFINITE_FILE = `export const bits = 5, goal = 'min', target = -Infinity, labels = ['é', 'Infinity', '<b>', '"', '\\n'];
export const fitness = (x) => (x[0] ? Infinity : x[1] + 1e300);`;

async function logged(source: string, options = {}, pace = {}) {
  const space = workspace({ 'f.ts': source });
  let live;
  const request = {
    file: space.path('f.ts'),
    log: { folder: space.path('runs') },
    options: { seed: 1, maxEvaluations: 55, ...options },
    pace,
  };
  const { log } = await runFile(request, { onMessage: (_message, state) => (live = state) });
  return { ...space, log, live, text: readFileSync(log, 'utf8') };
}

test.each([
  ['a long run with cumulation', ONE_MAX_FILE, { cumulation: true, maxEvaluations: 400_003 }],
  [
    'a run too large to keep every frame',
    ONE_MAX_FILE.replace('20', '500_000'),
    { algorithm: 'cga', maxEvaluations: 400 },
  ],
  ['infinite values', INFINITE_FILE, {}],
  ['a failure', failingFile('throw new Error("x");'), {}],
  [
    'a killed worker',
    failingFile('process.kill(process.pid, "SIGKILL");', 'async ').replace('25', '1e5'),
    { maxEvaluations: 1e6 },
  ],
])('a replayed log gives the state that the live run ended in: %s', async (_name, source, options) => {
  const { log, live } = await logged(source, options);
  expect(live.end).toBeDefined();
  expect(isDeepStrictEqual(structuredClone(await readLog(log)), structuredClone(live))).toBe(true);
});

test('what is logged does not depend on the clock', async () => {
  const timeless = ({ text }) => text.replace(/"(seconds|startedAt)":[^,]*,/g, '');
  expect(timeless(await logged(ONE_MAX_FILE, {}, { speedLimit: 200 }))).toBe(
    timeless(await logged(ONE_MAX_FILE)),
  );
});

test('the first record holds the source, options and versions, and no path of the machine', async () => {
  const { text, folder, log } = await logged(ONE_MAX_FILE);
  expect(log).toMatch(/f-\d{8}-\d{6}\.pbil\.jsonl$/);
  expect(JSON.parse(text.split('\n')[0])).toMatchObject({
    ...{ format: 3, version: JSON.parse(readFileSync('package.json', 'utf8')).version },
    ...{ file: '../f.ts', source: ONE_MAX_FILE, seed: 1, options: { maxEvaluations: 55, initial: 0.5 } },
  });
  expect(text).not.toContain(folder);
});

test('a log cut at any byte opens up to its last whole record', async () => {
  const { text, write, path } = await logged(INFINITE_FILE, { algorithm: 'pbil', maxEvaluations: 20 });
  const bytes = Buffer.from(text);
  // The checkpoint's state is one long string, in which every cut is alike.
  const [from, to] = [bytes.indexOf('"state":') + 50, bytes.indexOf('{"type":"end"') - 50];
  write('cut.jsonl', bytes);
  for (let length = bytes.length - 2; length > 0; length = length === to ? from : length - 1) {
    const isDelicate = bytes[length] > 127 || bytes.subarray(length - 1, length + 2).includes('\n');
    if (length % STRIDE !== 0 && !isDelicate) continue;
    truncateSync(path('cut.jsonl'), length);
    const whole = bytes
      .subarray(0, length + 1)
      .toString()
      .split('\n')
      .slice(0, -1);
    if (whole.length === 0)
      await expect(readLog(path('cut.jsonl'))).rejects.toThrow('inside its first record');
    else {
      const state = await readLog(path('cut.jsonl'));
      expect(state.frames).toHaveLength(whole.filter((line) => line.startsWith('{"type":"frame"')).length);
      expect(resultOf(state).stopReason).toBe('interrupted');
    }
  }
});

test.each(Object.entries(RESAVED))('a log saved again with %s opens unchanged', async (_name, resave) => {
  const { text, write, path, log } = await logged(INFINITE_FILE);
  write('again.jsonl', resave(text));
  expect(await readLog(path('again.jsonl'))).toEqual(await readLog(log));
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted, also across two reads', async (end) => {
  const { text, write, path } = await logged(ONE_MAX_FILE);
  const [first, ...rest] = text.split('\n');
  write('again.jsonl', [first.padEnd(2 ** 20 - 1), 'damaged', ...rest].join(end));
  await expect(readLog(path('again.jsonl'))).rejects.toThrow('Line 2 of');
});

test.each([
  ['is empty', () => '\n'],
  ['is not a PBIL Lab run log', () => 'a,b\n1,2\n'],
  ['is not a PBIL Lab run log', () => '{"a":1}'],
  ['has log format 4', (text) => text.replace('"format":3', '"format":4')],
  ['is not JSON', (text) => text.replace(/\}\n$/, ',}\n')],
  ['its probabilities is missing or wrong', (text) => text.replace(/.*"probabilities":\[1,.*\n/, '')],
  ['Line 2 of', (text) => text.replace('\n', '\n<<<<<<< HEAD\n')],
  ['its probabilities is missing or wrong', (text) => text.replace('"bits":20', '"bits":999999')],
])('show says that a file %s', async (message, change) => {
  const { text, write, pbil } = await logged(ONE_MAX_FILE);
  write('other.jsonl', change(text));
  expect(await pbil('show', 'other.jsonl')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

test('a log is never overwritten, also by runs that start together', async () => {
  const { pbil, path } = workspace({ 'f.ts': ONE_MAX_FILE, 'taken.jsonl': 'mine' });
  expect((await pbil('run', 'f.ts', '--log', 'taken.jsonl')).status).toBe(2);
  expect(readFileSync(path('taken.jsonl'), 'utf8')).toBe('mine');
  await Promise.all([1, 2, 3].map(() => pbil('run', 'f.ts', '--max-evaluations', '9')));
  expect(readdirSync(path('pbil-runs')).filter((name) => name.endsWith('.jsonl'))).toHaveLength(3);
});

test('a copy and a save from memory both point back at the fitness file', async () => {
  const { log, live, path } = await logged(ONE_MAX_FILE);
  for (const copy of [
    await copyLog(log, { folder: path('a/b') }),
    await saveState(live, log, { folder: path('a/b') }),
  ]) {
    expect(await readLog(copy)).toEqual({ ...live, start: { ...live.start, file: '../../f.ts' } });
  }
});

test.skipIf(process.platform === 'win32')(
  'a log in a linked folder finds its file under either name',
  async () => {
    const { pbil, path } = workspace({ 'f.ts': ONE_MAX_FILE, 'real/notes': '', 'a/b/notes': '' });
    symlinkSync(path('real'), path('a/b/link'));
    await pbil('run', 'f.ts', '--log', 'a/b/link/runs/1.jsonl', '--max-evaluations', '10');
    for (const [folder, evaluations] of [
      ['real', 20],
      ['a/b/link', 30],
    ]) {
      const { json } = await pbil(
        'resume',
        `${folder}/runs/1.jsonl`,
        '--max-evaluations',
        `${evaluations}`,
        '--json',
      );
      expect(json).toMatchObject({ evaluations });
    }
  },
);

describe('a log that cannot be written is said at once, and the run is still shown and saved', () => {
  async function expectRescue(files, cause: string, launcher: string[] = []) {
    const { start, pbil, folder } = workspace(files);
    const { json, stderr, status } = await start(
      ['run', 'f.ts', '--json', '--max-evaluations', '3000'],
      { TMPDIR: folder },
      launcher,
    ).ended;
    expect([status, json.evaluations]).toEqual([0, 3000]);
    expect(stderr).toMatch(new RegExp(`Cannot write the log .*: ${cause}`));
    return { json, pbil };
  }

  test('when its folder cannot be made', async () => {
    const { json, pbil } = await expectRescue(
      { 'f.ts': ONE_MAX_FILE, 'pbil-runs': 'a file' },
      'file already exists',
    );
    expect((await pbil('show', json.log, '--json')).json).toEqual(json);
  });

  test.skipIf(process.platform === 'win32')('when space runs out', async () => {
    await expectRescue({ 'f.ts': ONE_MAX_FILE }, 'file too large', [
      'sh',
      '-c',
      'ulimit -f 8; exec "$@"',
      'sh',
    ]);
  });

  test.skipIf(process.platform === 'win32')('when it is deleted mid-run', async () => {
    const { path } = workspace({ 'f.ts': ONE_MAX_FILE });
    const onMessage = (message) => message.type === 'start' && rmSync(path('run.jsonl'));
    const result = await runFile(
      { file: path('f.ts'), log: { path: path('run.jsonl') }, options: { maxEvaluations: 99 } },
      { onMessage },
    );
    expect(result).toMatchObject({
      evaluations: 99,
      log: null,
      logError: expect.stringContaining('deleted'),
    });
  });
});
