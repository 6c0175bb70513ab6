import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CLI, PATIENTLY, workspace } from '../../support/workspace.js';
import { HAS_WINDOWS, onWindows, prepareWine, PROGRAMS, windowsPath } from './wine.js';

const RUN = ['run', 'f.ts', '--json', '--seed', '1', '--algorithm', 'pbil', '--max-evaluations'];
const PROBLEM = "export const bits = 12, goal = 'maximize';";
const served = (command: string, args: string[] = []) => `import { program } from 'pbil-lab/node';
${PROBLEM} export const fitness = program(...${JSON.stringify([command, args])});`;
const SEVEN = 'import sys\nfor line in sys.stdin:\n    print(7)';
const NOTES_ARGS = `import json, sys\njson.dump(sys.argv[1:], open('args.json', 'w'))\n${SEVEN}`;

/** A process of `helper.py` lives for as long as its connection to this server does. */
async function watchHelpers() {
  const sockets: Socket[] = [];
  const server = createServer((socket) => sockets.push(socket.on('error', () => undefined).resume()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void [server.close(), sockets.map((socket) => socket.destroy())]);
  return {
    script: `import socket
link = socket.create_connection(('127.0.0.1', ${(server.address() as AddressInfo).port}))
print(flush=True)
link.recv(1)`,
    areAlive: () => sockets.map((socket) => !socket.closed),
  };
}

describe.skipIf(!HAS_WINDOWS)('on Windows, which needs Wine and PBIL_WINDOWS', () => {
  beforeAll(prepareWine, 300_000);

  test('a run gives the same answer as here, and its log exports', async () => {
    const files = { 'f.ts': readFileSync('examples/knapsack.ts', 'utf8') };
    const { pbil, path } = onWindows(files);
    const { json, stderr } = await pbil(...RUN, '500');
    expect(json?.best, stderr).toEqual((await workspace(files).pbil(...RUN, '500')).json.best);
    await pbil('export', json.log, '--format', 'top', '--out', 'top.csv');
    expect(readFileSync(path('top.csv'), 'utf8')).toContain(String(json.best.fitness));
  });

  test('the result is printed every time, whether the supervisor’s exit or its last message comes first', async () => {
    const { pbil } = onWindows({ 'f.ts': `${PROBLEM} export const fitness = () => 7;` });
    for (let run = 0; run < 8; run++) expect((await pbil(...RUN, '5')).json?.best.fitness).toBe(7);
  });

  test('a run is resumed', async () => {
    const { pbil } = onWindows({ 'f.ts': `${PROBLEM} export const fitness = (x) => x[0] + x[1];` });
    const { json, stderr } = await pbil(
      'resume',
      (await pbil(...RUN, '20')).json.log,
      '--json',
      '--max-evaluations',
      '50',
    );
    expect(json?.evaluations, stderr).toBe(50);
  });

  test('solutions are asked for, and told in any order and only once', async () => {
    const { pbil } = onWindows({ 'f.ts': PROBLEM });
    const log = 'my logs\\bench.pbil.jsonl';
    const asked = await pbil('ask', 'f.ts', '--log', log, '--count', '3', '--json');
    expect(asked.json?.solutions, asked.stderr).toHaveLength(3);
    const [first, second, third] = asked.json.solutions;
    await pbil('tell', log, `${third.id}=9`, `${first.id}=failed`);
    expect((await pbil('tell', log, `${third.id}=1`)).status).toBe(2);
    const { json, stderr } = await pbil('tell', log, `${second.id}=4`, '--json');
    expect(json?.best, stderr).toMatchObject({ bits: third.bits, fitness: 9 });
  });

  test('the Python example drives pbil.cmd to the same answer as here', async () => {
    const script = resolve('examples/ask-and-tell/drive.py');
    const { start, env, path } = onWindows({ 'npm/pbil.cmd': `@node "${windowsPath(CLI)}" %*\r\n` });
    env.WINEPATH = [path('npm'), PROGRAMS].map(windowsPath).join(';');
    // Python under Wine cannot use the streams of a Linux process, so Node starts it.
    const relay = "String(child_process.execFileSync('python', [process.argv[1]]))";
    const { stdout, stderr } = await start('node.exe', '-p', relay, windowsPath(script));
    const here = execFileSync('python3', [script, path('here.pbil.jsonl'), process.execPath, CLI]);
    expect(stdout.trim(), stderr).toBe(String(here).trim());
  });

  test('a sweep with a program is run, and reused under another PATH', async () => {
    const sweep =
      'export const target = 7, sweep = { trials: 2, configurations: { a: { maxEvaluations: 5 } } };';
    const { pbil, env } = onWindows({ 'f.ts': served('python3', ['f.py']) + sweep, 'f.py': SEVEN });
    const first = await pbil('sweep', 'f.ts', '--json');
    expect(first.json?.cells[0].successes, first.stderr).toBe(2);
    env.WINEPATH = `${windowsPath(PROGRAMS)};C:\\more`;
    const second = await pbil('sweep', 'f.ts', '--json');
    expect(second.json?.reused, second.stderr).toBe(2);
  });

  test.each(['1', '2'])(
    'with %s workers, the case of an environment variable does not count',
    async (workers) => {
      const { pbil, env } = onWindows({
        'f.ts': `import assert from 'node:assert/strict';
      import { execFileSync } from 'node:child_process';
      ${PROBLEM}
      const { env } = process;
      assert.ok(env.PATH && env.PATH === env.Path && 'pAtH' in env && Object.hasOwn(env, 'pAtH'));
      assert.equal(env.MIXED_CASE, '5');
      env.MIXED_CASE = '7';
      assert.deepEqual(Object.keys(env).filter((name) => /^mixed_case$/i.test(name)), ['Mixed_Case']);
      delete env.UNWANTED;
      assert.equal(env.Unwanted, undefined);
      export const fitness = () => Number(execFileSync(process.execPath, ['-p', 'process.env.mixed_case']));`,
      });
      Object.assign(env, { Mixed_Case: '5', Unwanted: '1' });
      const { json, stderr } = await pbil(...RUN, '2', '--workers', workers);
      expect(json?.best?.fitness, stderr).toBe(7);
    },
  );

  describe('a batch file', () => {
    const FILES = {
      'my tools/score.cmd': '@python "%~dp0score.py" %*\r\n',
      'my tools/score.py': NOTES_ARGS,
    };

    test.each([
      [['a&b', 'a|b', 'a>made', '&echo>made', 'two words', '', '^', '(x)', '!PATH!', 'é', 'C:\\data\\']],
      [['say "hi"', '"&echo>made&"']],
    ])('gets %j as text', async (args) => {
      const { pbil, path } = onWindows({ ...FILES, 'f.ts': served('./my tools/score.cmd', args) });
      const { json, stderr } = await pbil(...RUN, '2');
      expect(json?.best?.fitness, stderr).toBe(7);
      expect(JSON.parse(readFileSync(path('args.json'), 'utf8'))).toEqual(args);
      expect(existsSync(path('made'))).toBe(false);
    });

    test.each([
      ['%PATH%', /cannot be given '%PATH%'/],
      ['a\necho>made', /Cannot start '.*score.cmd'.*line breaks/],
    ])('is not started with %j', async (arg, message) => {
      const { pbil, path } = onWindows({ ...FILES, 'f.ts': served('./my tools/score.cmd', [arg]) });
      expect((await pbil(...RUN, '2')).stderr).toMatch(message);
      expect(existsSync(path('args.json'))).toBe(false);
    });

    test('is found on the PATH without its ending, as npx is', async () => {
      const npx = readFileSync(join(PROGRAMS, 'npx.cmd'), 'utf8').replaceAll('%~dp0', windowsPath(PROGRAMS));
      const { pbil, env, path } = onWindows({
        'f.ts': served('npx', ['--offline', '-c', 'python f.py']),
        'f.py': SEVEN,
        // Unlike Windows, Wine would print the comment with which the file starts.
        'tools/npx.cmd': `@echo off\r\n${npx}`,
      });
      env.WINEPATH = [path('tools'), PROGRAMS].map(windowsPath).join(';');
      const { json, stderr } = await pbil(...RUN, '2');
      expect(json?.best?.fitness, stderr).toBe(7);
    });
  });

  test('any other program gets all text as it is', async () => {
    const args = ['a&b', '%PATH%', '100%', 'two\nlines', '"'];
    const { pbil, path } = onWindows({ 'f.ts': served('python', ['f.py', ...args]), 'f.py': NOTES_ARGS });
    const { json, stderr } = await pbil(...RUN, '2');
    expect(json?.best?.fitness, stderr).toBe(7);
    expect(JSON.parse(readFileSync(path('args.json'), 'utf8'))).toEqual(args);
  });

  test('a missing command is named', async () => {
    const { pbil } = onWindows({ 'f.ts': served('no-such-command', ['a\nb']) });
    expect((await pbil(...RUN, '2')).stderr).toContain("The command 'no-such-command' was not found");
  });

  describe('python3', () => {
    test('runs the manual’s script and the example', async () => {
      const sample = /```ts\n(import \{ program \}[^]*?)```/.exec(
        readFileSync('docs/evaluations.md', 'utf8'),
      );
      const { pbil } = onWindows({ 'f.ts': sample![1] });
      const { json, stderr } = await pbil(...RUN, '50');
      expect(json?.best?.fitness, stderr).toBe(json.best.bits.replaceAll('0', '').length);
      const beam = await pbil(
        'run',
        windowsPath(resolve('examples/python/beam.ts')),
        '--json',
        '--seed',
        '1',
      );
      expect(beam.json?.best?.fitness, beam.stderr).toBeLessThan(56.33 * 1.05);
    });

    test('is the launcher py where the PATH has only the shortcuts to the Microsoft Store', async () => {
      const shortcut = '@exit 9009\r\n';
      const { pbil, path, env } = onWindows({
        'f.ts': served('python3', ['f.py']),
        'f.py': SEVEN,
        'Microsoft/WindowsApps/python3.cmd': shortcut,
        'Microsoft/WindowsApps/python.cmd': shortcut,
        'launcher/py.cmd': `@"${windowsPath(join(PROGRAMS, 'python.exe'))}" %*\r\n`,
      });
      env.WINEPATH = ['Microsoft/WindowsApps', 'launcher'].map((name) => windowsPath(path(name))).join(';');
      const { json, stderr } = await pbil(...RUN, '2');
      expect(json?.best?.fitness, stderr).toBe(7);
    });

    test('is named when an import fails', async () => {
      const { pbil } = onWindows({ 'f.ts': served('python3', ['-c', 'import absent']) });
      expect((await pbil(...RUN, '2')).stderr.toLowerCase()).toContain(
        `The interpreter was ${windowsPath(join(PROGRAMS, 'python.exe'))}.`.toLowerCase(),
      );
    });
  });

  describe('the children of a program', () => {
    const starting = (then: string) => `import subprocess, sys
for line in sys.stdin:
    subprocess.Popen([sys.executable, 'helper.py'], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE).stdout.readline()
    ${then}`;

    test.each([
      ['python', ['f.py'], '--evaluation-timeout 5 --on-failure skip'],
      ['./f.cmd', [], '--evaluation-timeout 5 --on-failure skip'],
      ['python', ['f.py'], '--max-seconds 5'],
    ])('end when %s %j is cut off by %s', async (command, args, flags) => {
      const helpers = await watchHelpers();
      const { pbil } = onWindows({
        'f.ts': served(command, args),
        'f.cmd': '@python f.py\r\n',
        // It ends as soon as its input does, and would leave its child behind.
        'f.py': starting('pass'),
        'helper.py': helpers.script,
      });
      await pbil(...RUN, '1', ...flags.split(' '));
      await expect.poll(helpers.areAlive, PATIENTLY).toEqual([false]);
    });

    test('end at Stop', async () => {
      const helpers = await watchHelpers();
      const { start } = onWindows({
        'f.ts': served('python', ['f.py']),
        'f.py': starting("print('started', file=sys.stderr)"),
        'helper.py': helpers.script,
        'main.cjs': `const { startRun } = require(${JSON.stringify(windowsPath(resolve('dist/node.cjs')))});
        const run = startRun({ file: 'f.ts' }, ({ text }) => text?.includes('started') && run.stop());`,
      });
      await start('node.exe', 'main.cjs');
      await expect.poll(helpers.areAlive, PATIENTLY).toEqual([false]);
    });
  });

  test('a program ends when the run’s process crashes', async () => {
    const helpers = await watchHelpers();
    const { pbil } = onWindows({
      'f.ts': `import { spawn } from 'node:child_process';
      ${PROBLEM} export const fitness = () =>
        new Promise(() => spawn('python', ['helper.py']).stdout.on('data', () => process.kill(process.pid)));`,
      'helper.py': helpers.script,
    });
    expect((await pbil(...RUN, '1')).stderr).toContain('ended unexpectedly');
    await expect.poll(helpers.areAlive, PATIENTLY).toEqual([false]);
  });

  test('what the code started ends with the run, also from a call that blocks', async () => {
    const helpers = await watchHelpers();
    const { pbil } = onWindows({
      'f.ts': `import { execSync } from 'node:child_process';
      ${PROBLEM} export const fitness = () => Number(execSync('python helper.py'));`,
      'helper.py': helpers.script,
    });
    await pbil(...RUN, '1', '--evaluation-timeout', '5');
    await expect.poll(helpers.areAlive, PATIENTLY).toEqual([false]);
  });
});
