import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';

const FILE = `import { choice, integer } from 'pbil-lab';
export const variables = { kind: choice(['=1+1', 'a, b', 'c']), status: integer(-2, 1) };
export const goal = 'maximize', options = { seed: 1 };
export const fitness = ({ kind, status }) => kind.length + status;`;

async function run(source) {
  const { pbil, path } = workspace({ 'f.ts': source });
  const { stdout } = await pbil('run', 'f.ts', '--log', 'run.jsonl');
  const exported = async (format) => {
    await pbil('export', 'run.jsonl', '--format', format, '--out', format);
    return readFileSync(path(format), 'utf8');
  };
  return { pbil, stdout, exported };
}

test('the terminal, the JSON and the exports give the answer and what is known of it', async () => {
  const { pbil, stdout, exported } = await run(
    `${FILE.replace('kind.length', "10 * Number(kind === 'a, b')")}`,
  );
  expect(stdout).toMatch(
    /Standing +proved optimal, all 12 settings tried\nTop 10 +11 +kind = a, b, status = 1\n +10 /,
  );
  expect((await pbil('show', 'run.jsonl', '--json')).json.standing).toBe(
    'proved optimal, all 12 settings tried',
  );
  expect(await exported('names')).toBe('kind = a, b\nstatus = 1\n');
  expect(JSON.parse(await exported('json'))).toEqual({ kind: 'a, b', status: 1 });
  const top = (await exported('top')).trim().split('\n');
  expect(top).toHaveLength(11);
  expect(top.slice(0, 3).join('\n')).toMatch(
    /^rank,fitness,evaluation,kind,status\n1,11,\d+,"a, b",1\n2,10,\d+,"a, b",0$/,
  );
  expect(await exported('bits')).toMatch(/^[01]{4,}\n$/);
  const own = await pbil('export', 'run.jsonl', '--format', 'evaluations', '--out', 'run.jsonl', '--force');
  expect(own.stderr).toContain('is the log itself');
});

test('each evaluation has a row, failed and infeasible ones too, and text stays text', async () => {
  const { stdout, exported } = await run(
    `${FILE.replace('seed: 1', "seed: 1, onFailure: 'skip'").replace('=> kind', "=> { if (kind === 'c' && status === 0) throw new Error('@broken'); return kind")} }
export const violation = ({ status }) => Math.max(0, status);`,
  );
  expect(stdout).toMatch(/Standing +the best that could be scored: all 12 settings tried, but 1 call failed/);
  expect(stdout).toMatch(/Failed +1 call skipped\n +kind = "c", status = 0: .*@broken/);
  const [header, ...rows] = (await exported('evaluations')).trim().split('\n');
  expect(header).toBe('evaluation,status,fitness,violation,kind,status (input),cause');
  expect(rows.map((row) => parseInt(row))).toEqual(rows.map((_, i) => i + 1));
  const distinct = new Set(rows.map((row) => row.replace(/^\d+,/, '')));
  expect(distinct.size).toBe(12);
  expect(distinct).toContain("ok,2,0,'=1+1,-2,");
  expect(distinct).toContain('infeasible,,1,"a, b",1,');
  expect([...distinct].filter((row) => row.startsWith('failed'))).toEqual([
    expect.stringMatching(/^failed,,,c,0,[^@].*broken/),
  ]);
});

test('a log of 0.1.0 has an answer and no evaluations', async () => {
  const { pbil } = workspace({ 'old.jsonl': readFileSync('test/stored/0.1.0/plain.pbil.jsonl') });
  expect((await pbil('export', 'old.jsonl', '--format', 'json', '--out', 'a.json')).status).toBe(0);
  const { status, stderr } = await pbil('export', 'old.jsonl', '--format', 'evaluations', '--out', 'e.csv');
  expect([status, stderr]).toEqual([2, expect.stringContaining('records no single evaluations')]);
});
