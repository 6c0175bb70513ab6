import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { sealState, unsealState } from '../../src/node/log/sealed-state.js';
import { ignoredByGit } from '../../src/node/system/git-ignore.js';
import {
  fromDisk,
  maskSecrets,
  toDisk,
  unmaskSecrets,
  withoutSecrets,
} from '../../src/node/system/secrets.js';
import { workspace } from '../support/workspace.js';

const SECRET = 'made-up-4f9a27c1';
const HEAD = `export const bits = 8, goal = 'max', options = { maxEvaluations: 20 }, sweep = { trials: 1 };`;

afterEach(() => vi.unstubAllEnvs());

const textIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n')
    .replace(/"state":"([^"]+)"/g, (_, state) => stateText(Buffer.from(state, 'base64')));
const stateText = (sealed) => brotliDecompressSync(sealed.subarray(4)).toString('latin1');

function repository(files) {
  const space = workspace(files);
  const git = (...args) => execFileSync('git', args, { cwd: space.folder, encoding: 'utf8' });
  git('init', '-q');
  return { ...space, git };
}

const IMPORTING = {
  '.gitignore': 'secrets.ts\n',
  'lib/secrets.ts': `export const key = '${SECRET}';`,
  'open.ts': 'export const weight = 3;',
  'f.ts': `import { key } from './lib/secrets'; import { weight } from './open'; ${HEAD}
    export const fitness = (x) => x[0] * weight + key.length;`,
};

test('logs and sweeps hold no text of an ignored import, and git does not stage them', async () => {
  const { pbil, path, git } = repository(IMPORTING);
  expect((await pbil('sweep', 'f.ts', '--jobs', '1')).status).toBe(0);
  expect((await pbil('run', 'f.ts')).status).toBe(0);
  expect(textIn(path('pbil-runs'))).not.toContain(SECRET);
  expect(
    textIn(path('pbil-runs')).match(/weight = 3|"withheld":\{"lib\/secrets.ts":"\w{64}"\}/g),
  ).toHaveLength(4);
  expect(git('add', '-A', '--dry-run')).not.toContain('pbil-runs');
});

test('the saved source takes an ignored import from the disk, while it is the same', async () => {
  const { pbil, write } = repository(IMPORTING);
  await pbil('run', 'f.ts', '--log', 'run.jsonl');
  write('f.ts', '');
  const resumed = await pbil('resume', 'run.jsonl', '--saved-source', '--max-evaluations', '40', '--json');
  expect(resumed.json).toMatchObject({ evaluations: 40, best: { fitness: 3 + SECRET.length } });
  write('lib/secrets.ts', `export const key = '';`);
  expect((await pbil('resume', 'run.jsonl', '--saved-source', '--max-evaluations', '60')).status).toBe(2);
});

test('each file is judged by its own repository, and is withheld if git cannot be asked', () => {
  const { path, git } = repository({ '.gitignore': 'a.ts\n*é.ts', 'inner/.gitignore': 'b.ts' });
  git('init', '-q', 'inner');
  const outside = workspace().path('a.ts');
  const inside = ['a.ts', ':ü é.ts', 'inner/b.ts', 'b.ts', 'inner/a.ts'].map(path);
  expect(ignoredByGit([...inside, outside])).toEqual(new Set(inside.slice(0, 3)));
  vi.stubEnv('PATH', path('nowhere'));
  expect(ignoredByGit([...inside, outside])).toEqual(new Set(inside));
});

test('a failing command leaves no token in a log or a sweep', async () => {
  const { start, path } = workspace({
    'f.ts': `import { execSync } from 'node:child_process'; ${HEAD} // Once: ${SECRET}
      export const fitness = () => execSync('exit 1 && echo ' + process.env.SERVICE_TOKEN);`,
  });
  for (const command of [['run'], ['sweep', '--jobs', '1']])
    await start([...command, 'f.ts'], { SERVICE_TOKEN: SECRET }).ended;
  expect(textIn(path('pbil-runs'))).not.toContain(SECRET);
  expect(textIn(path('pbil-runs')).match(/echo \[masked \$SERVICE_TOKEN\]/g)).toHaveLength(3);
});

test('a secret that the code itself loads is masked in descriptions and labels', async () => {
  const { pbil, path } = workspace({
    token: SECRET,
    'f.ts': `import { readFileSync } from 'node:fs'; ${HEAD}
      const token = (process.env.SERVICE_TOKEN = readFileSync('token', 'utf8'));
      export const labels = Array.from({ length: 8 }, (_, i) => i + token);
      export const fitness = (x) => x[0], describe = () => ({ token });`,
  });
  const { json } = await pbil('run', 'f.ts', '--json');
  expect(json.best.description).toBe(`{"token":"${SECRET}"}`);
  expect(textIn(path('pbil-runs'))).toContain('7[masked $SERVICE_TOKEN]');
  expect(textIn(path('pbil-runs'))).not.toContain(SECRET);
});

test.each([
  ['PGPASSWORD', 'hunter2', '[masked $PGPASSWORD]'],
  ['AWS_SECRET_ACCESS_KEY', 'a+b/c(d', '[masked $AWS_SECRET_ACCESS_KEY]'],
  ['api_key', 'abcd1234', '[masked $api_key]'],
  ['DATABASE_URL', 'db://me:hunter2@host/a', 'db://me:[masked $DATABASE_URL]@host/a'],
  ['SORT_KEY', 'duration', 'duration'],
  ['MAX_TOKENS', '1000000', '1000000'],
  ['TOKEN_FILE', 'token.txt', 'token.txt'],
  ['USE_TOKEN', 'true', 'true'],
])('%s=%s is stored as %s', (name, value, stored) => {
  vi.stubEnv(name, value);
  expect(maskSecrets(value)).toBe(stored);
});

test('any secret is masked as it is, in JSON and in a URL, and can be put back', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 4 }), (middle) => {
      const secret = `<${middle}>`;
      vi.stubEnv('A_TOKEN', secret);
      const text = `${secret} ${JSON.stringify(secret)} ${encodeURIComponent(secret)}`;
      const masked = maskSecrets(text);
      expect(masked.replace(' in JSON', '')).toBe(
        '[masked $A_TOKEN] "[masked $A_TOKEN]" [masked $A_TOKEN in a URL]',
      );
      expect([maskSecrets(masked), unmaskSecrets(masked)]).toEqual([masked, text]);

      const state = { [text]: new Map([[secret, [text]]]) };
      const sealed = sealState(state);
      expect(stateText(sealed).match(/masked \$A_TOKEN/g)).toHaveLength(7);
      expect(unsealState(sealed)).toEqual(state);
    }),
  );
});

test('only the user’s text in a record is masked', () => {
  vi.stubEnv('A_TOKEN', '010101');
  const record = (text) => ({
    best: { bits: '010101', description: text },
    labels: [text],
    variables: [{ choices: [1, text] }],
  });
  expect(withoutSecrets(record('010101'))).toEqual(record('[masked $A_TOKEN]'));
});

test('a stored record gets back the secret that it had, and never another', () => {
  vi.stubEnv('A_TOKEN', 'postgres');
  const stored = toDisk({ choices: ['postgres'] });
  expect([stored.choices, fromDisk(stored).choices]).toEqual([['[masked $A_TOKEN]'], ['postgres']]);
  vi.stubEnv('A_TOKEN', SECRET);
  expect(fromDisk(stored).choices).toEqual(['[masked $A_TOKEN]']);
});

test('an answer that is also a password is shown, from a run, its log and its resumption', async () => {
  const { start, path } = workspace({
    'f.ts': `import { choice, integer } from 'pbil-lab';
      export const variables = { engine: choice(['mysql', 'postgres']), size: integer(1, 999) }, goal = 'max';
      export const fitness = ({ engine, size }) => 1000 * engine.length + size;`,
  });
  const pbil = (...args) => start([...args, '--json'], { DB_PASSWORD: 'postgres' }).ended;
  const results = [
    await pbil('run', 'f.ts', '--seed', '1', '--max-evaluations', '10', '--log', 'out/log'),
    await pbil('show', 'out/log'),
    await pbil('resume', 'out/log', '--max-evaluations', '12', '--saved-source'),
  ];
  expect(results.map(({ json }) => json.best.values.engine)).toEqual(Array(3).fill('postgres'));
  expect(textIn(path('out'))).not.toContain('postgres');
});

const CLIENT = `export const bits = 8, goal = 'max', fitness = (x) => x[0];
  const key = process.env.SERVICE_TOKEN;
  export const algorithms = { client: ({ bits, random, params }) => ({
    ask() {
      if (params.key !== key || params.url?.includes('masked')) throw new Error('wrong key in params');
      return [Array.from({ length: bits }, () => Number(random() < 0.5))];
    },
    tell() {},
    save: () => ({ [key]: 1 }),
    restore(saved) { if (!saved[key]) throw new Error('wrong key in the state'); },
  }) };
  export const options = { algorithm: 'client', params: { key }, maxEvaluations: 10, seed: 1 };
  export const sweep = { trials: 2, grid: { 'params.url': ['a', 'b?key=' + key] } };`;

test.each([
  ['the environment', '', { SERVICE_TOKEN: SECRET }],
  ['the code', `process.env.SERVICE_TOKEN = atob('${btoa(SECRET)}');`, {}],
])('a token in params, from %s, reaches no file, and the work goes on', async (_, loading, env) => {
  const { start, path } = workspace({ 'f.ts': loading + CLIENT });
  const pbil = async (...args) => {
    const ended = await start(args, env).ended;
    expect(ended.status, ended.stderr).toBe(0);
    return ended.json;
  };
  await pbil('run', 'f.ts', '--log', 'out/log');
  expect((await pbil('resume', 'out/log', '--max-evaluations', '20', '--json')).evaluations).toBe(20);
  const sweep = ['sweep', 'f.ts', '--jobs', '1', '--out', 'out/sweep', '--json'];
  await pbil(...sweep);
  expect((await pbil(...sweep, '--trials', '3')).reused).toBe(4);
  await Promise.all([
    pbil('export', 'out/log', '--format', 'ioh', '--out', 'out/run'),
    ...['csv', 'trials', 'latex', 'ioh', 'svg'].map((format) =>
      pbil('export', 'out/sweep', '--format', format, '--out', `out/${format}`),
    ),
  ]);
  expect(textIn(path('out'))).not.toContain(SECRET.slice(-8));
  expect(readFileSync(path('out/trials'), 'utf8').match(/,10,.*masked/g)).toHaveLength(6);
});

test('a run that needs a secret names it when it is not set', async () => {
  const { start, pbil } = workspace({ 'f.ts': CLIENT });
  await start(['run', 'f.ts', '--log', 'log'], { SERVICE_TOKEN: SECRET }).ended;
  expect(await pbil('resume', 'log', '--max-evaluations', '20')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('SERVICE_TOKEN'),
  });
});

test.each([1, 2])('no cut leaves a part of a secret, with %i workers', async (workers) => {
  const { pbil, path } = workspace({
    'f.ts': `export const bits = 12, goal = 'max', options = { onFailure: 'skip', maxEvaluations: 60, seed: 1 };
      // It is loaded only when it is needed.
      const across = (at) => '.'.repeat(at - 10) + (process.env.SERVICE_TOKEN = atob('${btoa(SECRET)}'));
      let calls = 0;
      export function fitness(x) {
        if (++calls === 4 || calls === 5) throw new Error(across(calls === 4 ? 200 : 500));
        return calls === 12 ? across(60) : x.reduce((a, b) => a + b);
      }`,
  });
  const { stderr } = await pbil('run', 'f.ts', '--log', 'out/log', '--workers', String(workers));
  expect(stderr).toContain(`'${'.'.repeat(50)}…'`);
  expect(textIn(path('out'))).toContain(`${'.'.repeat(490)}…`);
  expect(textIn(path('out'))).not.toContain(SECRET.slice(0, 6));
});
