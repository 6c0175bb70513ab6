import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { isBeingWritten, lockLog, lockNameOf } from '../../src/node/log/lock.js';
import { readLog } from '../../src/node/log/reader.js';
import { LogWriter } from '../../src/node/log/writer.js';
import { isDeleted } from '../../src/node/system/files.js';
import { CLI, PATIENTLY, workspace } from '../support/workspace.js';

const NODES = [process.execPath, '/opt/node22/bin/node', '/opt/node24/bin/node'];
const SLOW = `export const bits = 8, goal = 'max', fitness = () => new Promise((done) => setTimeout(done, 200, 1));`;
const STORED = 'test/stored/0.1.0/plain.pbil.jsonl';

test.skipIf(!NODES.every(existsSync)).each(NODES)(
  'a run under %s keeps out every other version of Node',
  async (writer) => {
    const { folder, path } = workspace({ 'f.ts': SLOW });
    const log = path('run.jsonl');
    const child = spawn(writer, [CLI, 'run', 'f.ts', '--log', log], { cwd: folder });
    onTestFinished(() => void child.kill('SIGKILL'));
    await expect.poll(() => isBeingWritten(log), PATIENTLY).toBe(true);
    for (const node of NODES.filter((other) => other !== writer)) {
      expect(spawnSync(node, [CLI, 'resume', log], { encoding: 'utf8', timeout: 20_000 })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('still going'),
      });
    }
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(await isBeingWritten(log)).toBe(false);
  },
);

test('show tells a live run from one that was killed', async () => {
  const { start, pbil, path } = workspace({ 'f.ts': SLOW });
  const { child, ended } = start(['run', 'f.ts', '--log', 'run.jsonl']);
  await expect.poll(() => isBeingWritten(path('run.jsonl')), PATIENTLY).toBe(true);
  expect((await pbil('show', 'run.jsonl')).stdout).toContain('Still running');
  child.kill('SIGKILL');
  await ended;
  expect((await pbil('show', 'run.jsonl')).stdout).toContain('Interrupted');
});

test('asking about a lock never takes it', async () => {
  const { path } = workspace({ log: '' });
  const ask = () => Promise.all(Array.from({ length: 20 }, () => isBeingWritten(path('log'))));
  const [, unlock] = await Promise.all([ask(), lockLog(path('log'))]);
  expect(await ask()).not.toContain(false);
  await expect(lockLog(path('log'))).rejects.toThrow('still going');
  unlock();
  expect([await isBeingWritten(path('log')), await isBeingWritten(path('none'))]).toEqual([false, false]);
});

test('on Windows the lock does not depend on the device number', () => {
  const name = (dev, ino) => lockNameOf({ dev, ino, birthtimeMs: 5n }, 'win32');
  expect(name(0n, 1n)).toBe(name(77n, 1n));
  expect(name(0n, 1n)).not.toBe(name(0n, 2n));
});

test('of two writers with no lock, the one that finds a foreign record stops', async () => {
  const log = workspace().path('run.jsonl');
  const { start, frames } = await readLog(STORED);
  const frame = (index) => ({ ...frames[index], type: 'frame' as const });
  const first = LogWriter.create({ path: log }, start);
  first.write(frame(0));
  const second = LogWriter.reopen(log);
  second.write(frame(1));
  expect(() => first.write(frame(5))).toThrow('another process');
  second.write(frame(2));
  for (const writer of [first, second]) writer.close();
  expect((await readLog(log)).frames).toEqual(frames.slice(0, 3));
});

test('a line that seemed torn is kept once its writer has finished it', () => {
  const { path } = workspace({ log: '{"a":1}\n{"b":' });
  appendFileSync(path('log'), '2}\n');
  expect(() => LogWriter.reopen(path('log'), '{"b":')).toThrow('another process');
  appendFileSync(path('log'), Buffer.from('{"é').subarray(0, -1));
  LogWriter.reopen(path('log'), '{"').close();
  expect(readFileSync(path('log'), 'utf8')).toBe('{"a":1}\n{"b":2}\n');
});

test('where no file has links, one counts as deleted only once its path is gone or another file', () => {
  const { path } = workspace({ log: '', other: '' });
  const status = { ino: statSync(path('log')).ino, nlink: 0 };
  expect(isDeleted(status, path('log'))).toBe(false);
  renameSync(path('other'), path('log'));
  expect(isDeleted(status, path('log'))).toBe(true);
  rmSync(path('log'));
  expect(isDeleted(status, path('log'))).toBe(true);
});
