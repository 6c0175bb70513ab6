import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { askLog, runFile, tellLog } from '../../dist/node.cjs';
import { resultOf } from '../../src/format/result.js';
import { optimize } from '../../src/index.js';
import { createDecoder, createEncoder } from '../../src/node/log/codec.js';
import { copyLog, saveState } from '../../src/node/log/copy.js';
import { readLogEnds } from '../../src/node/log/ends.js';
import { readLog, readLogEvents } from '../../src/node/log/reader.js';
import { VectorChain } from '../../src/node/log/vectors.js';
import { workspace } from '../support/workspace.js';

const RUGGED = `export const bits = 1000, goal = 'maximize', options = { seed: 1 };
export function fitness(x) {
  let sum = 0;
  for (let i = 0; i < 998; i += 2) sum += (7 * i + 3 * x[i] + 5 * x[i + 1] * x[i + 2]) % 11;
  return sum;
}`;

test.each([
  [Uint16Array, fc.uint16Array],
  [Int8Array, fc.int8Array],
  [Float64Array, fc.float64Array],
])('a chain of vectors of any lengths comes back exactly: %o', (Type, arbitrary) => {
  fc.assert(
    fc.property(fc.array(arbitrary({ minLength: 3, maxLength: 5 })), (vectors) => {
      const [writer, reader] = [new VectorChain(), new VectorChain()];
      expect(vectors.map((vector) => reader.unpack(writer.pack(vector), Type, 5))).toEqual(vectors);
    }),
  );
});

test('a vector that swells past its length is refused', () => {
  const packed = new VectorChain().pack(new Uint16Array(1e6));
  expect(() => new VectorChain().unpack(packed, Uint16Array, 10)).toThrow();
});

test.each([256, 257, 10_001])('every event of a run of %i bits comes back exactly', async (bits) => {
  const events: any[] = [];
  await optimize(
    { bits, goal: 'maximize', fitness: (x) => x.reduce((sum, bit) => sum + bit, 0) },
    { cumulation: true, cumulationThreshold: 1, seed: 1, maxEvaluations: 100 },
    { onEvent: (event) => void (['start', 'progress'].includes(event.type) || events.push(event)) },
  );
  const [encode, decode] = [createEncoder(), createDecoder({ bits, format: 3 })];
  expect(events.map((event) => decode(JSON.parse(encode(event))))).toEqual(events);
});

test('unknown records, fields and options are passed over, and a copy keeps them', async () => {
  const { pbil, path, write } = workspace({ 'f.ts': RUGGED });
  await pbil('run', 'f.ts', '--log', 'a.jsonl', '--max-evaluations', '50');
  const text = readFileSync(path('a.jsonl'), 'utf8')
    .replace('"algorithm":"auto"', '"algorithm":"mine","params":{"a":[1]},"later":2')
    .replaceAll('{"type":"frame",', '{"type":"frame","later":[0,"x"],')
    .replaceAll('\n', '\n{"type":"later"}\n');
  write('b.jsonl', text);
  const [known, later] = [await readLog(path('a.jsonl')), await readLog(path('b.jsonl'))];
  expect(later.start.options).toMatchObject({ algorithm: 'mine', params: { a: [1] }, later: 2 });
  expect({ ...later, start: known.start }).toEqual(known);
  expect((await readLogEnds(path('b.jsonl'))).end).toEqual(known.end);
  expect(readFileSync(await copyLog(path('b.jsonl'), { path: path('c.jsonl') }), 'utf8')).toBe(text);
});

test('format 1 keeps its number in a copy, and loses nothing when it is saved as format 3', async () => {
  const { path } = workspace();
  const old = 'test/stored/0.1.0/cumulation.pbil.jsonl';
  const { start, ...rest } = await readLog(old);
  const copy = await readLog(await copyLog(old, { path: path('copy') }));
  const saved = await readLog(await saveState({ start, ...rest }, old, { path: path('saved') }));
  expect([start.format, copy.start.format, saved.start.format]).toEqual([1, 1, 3]);
  for (const state of [copy, saved]) expect({ ...state, start }).toEqual({ ...rest, start });
});

test('a copy keeps the name that it is given, and is numbered where that is taken', async () => {
  const { path, folder } = workspace();
  const copy = () => copyLog('test/stored/0.1.0/cumulation.pbil.jsonl', { folder, name: 'my best' });
  expect([await copy(), await copy()]).toEqual([path('my best.pbil.jsonl'), path('my best-2.pbil.jsonl')]);
});

test('a default run of 1,000 bits writes less than 1 MB', async () => {
  const { pbil, path } = workspace({ 'f.ts': RUGGED });
  expect((await pbil('run', 'f.ts', '--log', 'a.jsonl', '--json')).json.evaluations).toBe(1e6);
  expect(readFileSync(path('a.jsonl')).length).toBeLessThan(1e6);
});

test('a log holds a large subset in little more than its answer, and gives it back whole', async () => {
  const { pbil, path } = workspace({
    'f.ts': `import { subset } from 'pbil-lab';
      export const variables = { a: subset(50_000, 3) }, goal = 'minimize', options = { seed: 1 };
      export const fitness = ({ a }) => a[0] + a[1] + a[2];`,
  });
  const { json } = await pbil('run', 'f.ts', '--log', 'a.jsonl', '--max-evaluations', '100', '--json');
  expect(readFileSync(path('a.jsonl')).length).toBeLessThan(150_000);
  const state = await readLog(await copyLog(path('a.jsonl'), { path: path('b.jsonl') }));
  expect([state.start.labels![49_999], resultOf(state).top]).toEqual(['a[49999]', json.top]);
  expect(json.top).toHaveLength(10);
  expect((await pbil('resume', 'b.jsonl', '--max-evaluations', '110', '--json')).json.evaluations).toBe(110);
});

test('a run that is saved from memory keeps its fronts and its changes', async () => {
  const { path } = workspace({
    'f.ts': `export const bits = 12, goal = { a: 'max', b: 'max' }, options = { seed: 1, maxEvaluations: 300 };
      export const fitness = (x) => ({ a: x.indexOf(1), b: x.reduce((sum, bit) => sum + bit) });`,
  });
  const steering = [{ evaluations: 100, changes: { hold: { 5: 1 } } }];
  const { log } = await runFile({ file: path('f.ts'), log: { path: path('a.jsonl') }, steering });
  const state = await readLog(log);
  expect([state.steering!.length, resultOf(state).front!.length > 1]).toEqual([1, true]);
  expect(await readLog(await saveState(state, log, { path: path('b.jsonl') }))).toEqual(state);
});

test('every line of a log of asks is a record, and one whose scores clash is called damaged', async () => {
  const { path, write } = workspace({ 'f.ts': "export const bits = 9, goal = 'max';" });
  const log = path('a.jsonl');
  const score = (rule) => ({ fitness: 1, violation: { [rule]: 0 } });
  await askLog({ file: path('f.ts'), log, count: 2 });
  await tellLog({ log, scores: [1, 2].map((id) => [id, score('size')]) });
  await tellLog({ log, scores: [[1, score('size')]], correct: true });
  const lines = readFileSync(log, 'utf8').split('\n').slice(0, -1);
  expect(lines.map((line) => JSON.parse(line).type)).toEqual(['start', 'frame', 'asked', 'told', 'told']);
  write('a.jsonl', lines.with(-1, lines.at(-1)!.replace('size', 'mass')).join('\n'));
  await expect(readLog(log)).rejects.toThrow('is damaged');
});

test.skipIf(spawnSync('python3', ['-c', 'import numpy']).status !== 0)(
  "the manual's Python reads every frame of a resumed log",
  async () => {
    const { pbil, path, folder } = workspace({ 'f.ts': RUGGED });
    await pbil('run', 'f.ts', '--log', 'run.pbil.jsonl', '--max-evaluations', '55');
    await pbil('resume', 'run.pbil.jsonl', '--max-evaluations', '100');
    const [, code] = /```python\n([^]*?)```/.exec(readFileSync('docs/log-format.md', 'utf8'))!;
    const script = `${code}\nprint(json.dumps([p.tolist() for p in frames]))`;
    const { stdout } = spawnSync('python3', ['-c', script], { cwd: folder, encoding: 'utf8' });
    const frames: number[][] = [];
    await readLogEvents(path('run.pbil.jsonl'), (event) => {
      if (event.type === 'frame') frames.push(Array.from(event.probabilities, (level) => level / 65_534));
    });
    expect(frames.length).toBeGreaterThan(10);
    expect(JSON.parse(stdout)).toEqual(frames);
  },
);
