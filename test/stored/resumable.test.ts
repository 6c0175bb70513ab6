import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLog, resumeFile } from '../../dist/node.cjs';
import { workspace } from '../support/workspace.js';

test.each(['auto', 'cumulation', 'noisy'])(
  'the interrupted %s log of format 2 opens, and says why it cannot be resumed',
  async (name) => {
    const text = readFileSync(`test/stored/format-2/${name}.pbil.jsonl`, 'utf8');
    const log = workspace({ log: text }).path('log');
    const { end } = await readLog(log);
    expect([end.stopReason, end.evaluations > 100]).toEqual(['interrupted', true]);
    await expect(resumeFile({ log })).rejects.toThrow('It opens, but cannot be resumed.');
    expect(readFileSync(log, 'utf8')).toBe(text);
  },
);
