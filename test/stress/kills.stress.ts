// Kills runs and sweeps at random moments; every resume must be exact and leave nothing behind.
import { deepStrictEqual, ok } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, test } from 'vitest';
import { readLog, readSweep, runFile } from '../../dist/node.cjs';
import { countRecorded } from '../../src/records/evaluations.js';
import { CASES, SERVER } from './kill-cases.mjs';

/** Each case runs this often, with another seed. */
const ROUNDS = Number(process.env.ROUNDS ?? 2);
const KILLS_EACH = 5;
const CLI = resolve('dist/cli.cjs');
const STEERER = resolve('test/stress/steerer.mjs');
const SUPERVISOR = resolve('dist/supervisor.cjs');
const FOLDERS = join(tmpdir(), `pbil-stress-${process.pid}-`);

/** How many kills there were, and after how many of them there was work to go on from. */
const counts = { kills: 0, withProgress: 0 };

function start(cwd, args, env = {}, script = CLI) {
  const child = spawn(process.execPath, [script, ...args, '--json'], {
    cwd,
    env: { ...process.env, TMPDIR: cwd, ...env },
  });
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, stdout, stderr })) };
}

async function finish(cwd, args) {
  const { status, stdout, stderr } = await start(cwd, args).ended;
  deepStrictEqual(status, 0, stdout + stderr);
  return JSON.parse(stdout);
}

/** One kill in five comes during start-up. The others wait for `written` to change, and half of them for a checkpoint too. */
async function kill(cwd, args, written, script = CLI) {
  const before = written();
  const { child, ended } = start(cwd, args, { PACE: '1' }, script);
  const draw = Math.random();
  if (draw > 0.2) while (written() === before && child.exitCode === null) await setTimeout(20);
  await setTimeout(draw > 0.6 ? 2100 + 1000 * Math.random() : 900 * Math.random());
  child.kill('SIGKILL');
  const { status, stdout, stderr } = await ended;
  deepStrictEqual(status, null, `It ended before the kill: ${stdout}${stderr}`);
  counts.kills++;
}

/** The supervisor outlives a kill by a moment, and clears up. */
async function expectNone(leftovers) {
  for (let tries = 0; tries < 100 && leftovers().length > 0; tries++) await setTimeout(100);
  deepStrictEqual(leftovers(), []);
}

const filesBut = (folder, expected) => () =>
  readdirSync(folder).filter((name) => !['f.ts', 'server.mjs'].includes(name) && !expected.test(name));

const TIMELESS = { seconds: 0, log: '', parallel: undefined };

async function killOften(cwd, log, next, script = CLI) {
  for (let done = 0; done < KILLS_EACH; done++) {
    await kill(cwd, next(), () => statSync(log, { throwIfNoEntry: false })?.size, script);
    await expectNone(filesBut(cwd, /^run\.jsonl(\.state)?$/));
    if (existsSync(log)) await readLog(log);
    if (existsSync(`${log}.state`)) counts.withProgress++;
  }
}

async function killRun(cwd, flags) {
  const log = join(cwd, 'run.jsonl');
  const begin = ['run', 'f.ts', ...flags, '--log'];
  const next = () => (existsSync(log) ? ['resume', log] : [...begin, log]);
  await killOften(cwd, log, next);
  const [resumed, whole] = [await finish(cwd, next()), await finish(cwd, [...begin, 'whole.jsonl'])];
  deepStrictEqual({ ...resumed, ...TIMELESS }, { ...whole, ...TIMELESS });
  const [kept, all] = [await readLog(log), await readLog(join(cwd, 'whole.jsonl'))].map(
    ({ fronts, drawings, ...state }) => [fronts, drawings, countRecorded(state)],
  );
  deepStrictEqual(kept, all);
  await expectNone(filesBut(cwd, /^(run|whole)\.jsonl$/));
}

/** The unbroken run makes the changes that the broken one reports, at their moments. */
async function killSteered(cwd, options, changes) {
  const log = join(cwd, 'run.jsonl');
  await killOften(cwd, log, () => [log, JSON.stringify(options), JSON.stringify(changes)], STEERER);
  const resumed = await finish(cwd, ['resume', log]);
  ok(resumed.steering.length > 0);
  const whole = await runFile({ file: join(cwd, 'f.ts'), options, steering: resumed.steering });
  deepStrictEqual({ ...resumed, ...TIMELESS }, { ...JSON.parse(JSON.stringify(whole)), ...TIMELESS });
  await expectNone(filesBut(cwd, /^run\.jsonl$/));
}

/** The sweep grows by a trial after each kill. */
async function killSweep(cwd, flags) {
  const broken = join(cwd, 'broken');
  const sweep = (out, trials) => [
    'sweep',
    'f.ts',
    ...flags,
    '--jobs',
    '1',
    '--trials',
    `${trials}`,
    '--out',
    out,
  ];
  for (let done = 0; done < KILLS_EACH; done++) {
    await kill(cwd, sweep(broken, 50 + done), () => existsSync(broken) && readdirSync(broken).length);
    if (!existsSync(join(broken, 'sweep.pbil.json'))) continue;
    const { mismatches, trials } = await readSweep(broken);
    deepStrictEqual(mismatches, []);
    if (trials.length > 0) counts.withProgress++;
  }
  const trialsOf = async (out) => {
    await finish(cwd, sweep(out, 50 + KILLS_EACH));
    return (await readSweep(out)).trials.map((trial) => ({ ...trial, seconds: 0 }));
  };
  deepStrictEqual(await trialsOf(broken), await trialsOf(join(cwd, 'whole')));
  await expectNone(filesBut(broken, /^sweep\.pbil\.json$|\.trials\.jsonl$/));
  await expectNone(filesBut(cwd, /^(broken|whole)$/));
}

const JOBS = Array.from({ length: ROUNDS }, () => CASES)
  .flat()
  .map((each, seed) => ({ ...each, seed }));

test.concurrent.each(JOBS)(
  'a killed $command goes on exactly: $name, seed $seed',
  async ({ command, source, flags, options, changes, seed }) => {
    const cwd = mkdtempSync(FOLDERS);
    writeFileSync(join(cwd, 'f.ts'), source);
    writeFileSync(join(cwd, 'server.mjs'), SERVER);
    try {
      if (changes) await killSteered(cwd, { ...options, seed }, changes);
      else await (command === 'sweep' ? killSweep : killRun)(cwd, [...flags, '--seed', String(seed)]);
    } catch (error) {
      console.error(`Its files are kept in ${cwd}`);
      throw error;
    }
    rmSync(cwd, { recursive: true });
  },
);

afterAll(async () => {
  await expectNone(() =>
    execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(SUPERVISOR) || line.includes(FOLDERS)),
  );
  console.log(`${counts.kills} kills, ${counts.withProgress} with saved progress.`);
  ok(counts.withProgress > counts.kills / 4, 'Too few kills came after a checkpoint to prove anything.');
}, 60_000);
