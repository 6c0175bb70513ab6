import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../harness/files.mjs';
import { ENDLESS, named, oneMax } from '../harness/fitness-files.mjs';
import { useWindow } from './helpers';

const window = useWindow({
  files: {
    'terminal.ts': oneMax({
      options: ENDLESS,
      body: `if (existsSync('finish')) return 1000;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);`,
      extra: "import { existsSync } from 'node:fs';\nexport const target = 1000;",
    }),
    'hangs.ts': named("while (depth === 7 && kind === 'wide');").replace('2000', '100'),
    'stuck.ts': oneMax({
      options: ENDLESS,
      extra: "import { existsSync } from 'node:fs';\nwhile (!existsSync('loaded'));",
    }),
  },
});

function startCli(...words) {
  const cli = spawn(process.execPath, [resolve('dist/cli.cjs'), ...words], {
    cwd: window.folder,
    stdio: 'ignore',
  });
  onTestFinished(() => void cli.kill('SIGKILL'));
  return cli;
}

test('a run of the CLI shows as running until it is killed or ends', async () => {
  const cli = startCli('run', 'terminal.ts');
  await window.command('Focus on Runs View');
  const row = window.page.getByRole('treeitem', { name: 'terminal.ts' }).filter({ hasText: 'evaluation' });
  const rowShows = (text) => row.filter({ hasText: text }).waitFor();
  await rowShows('Running elsewhere');
  const view = await window.newView(() => row.click());
  await view.shows('status', 'Running elsewhere');
  const reached = await view.evaluations();
  await expect.poll(() => view.evaluations()).toBeGreaterThan(reached);
  for (const control of ['resume', 'stop', 'pause']) expect(await view.part(control).isVisible()).toBe(false);

  cli.kill('SIGKILL');
  await view.shows('status', 'Interrupted');
  await rowShows('Interrupted');
  await view.part('resume').waitFor();

  startCli('resume', window.logs()[0]);
  await view.shows('status', 'Running elsewhere');
  await rowShows('Running elsewhere');
  writeFiles(window.folder, { finish: '' });
  await view.shows('status', 'Reached the target');
  await rowShows('Reached the target');
});

test('a call that does not return is reported, and after Stop leads to its line and goes on with a timeout', async () => {
  await window.openFile('hangs.ts');
  const view = await window.run();
  await view.shows('status', 'One call has not returned');
  const duration = view.frame.getByText(/no return for \d/);
  await duration.waitFor();
  await view.shows('waiting-call', /at hangs\.ts:6, with .*depth.*7/);
  await window.statusItem.filter({ hasText: 'One call has not returned' }).waitFor();
  await view.part('stop').click();
  await view.shows('notice', /depth.*7.*kind.*wide/);
  expect(await duration.isVisible()).toBe(false);
  await view.part('unreturned-location').click();
  await window.page.locator('[id="status.editor.selection"]', { hasText: 'Ln 6' }).waitFor();
  await window.screenshot('hung-call');
  await view.part('resume-with-timeout').click();
  await window.answer('Resume With a Timeout', '0.05');
  await view.shows('notice', /calls failed.*evaluationTimeout of 0.05 s/);
  await view.shows('status', 'Used its evaluations');
});

test('a file that is slow to load shows where it is, and then double clicks count once', async () => {
  await window.openFile('stuck.ts');
  const loading = await window.run();
  await loading.shows('loading-location', 'stuck.ts:12');
  const view = await window.newView(async () => writeFiles(window.folder, { loaded: '' }));
  await window.tab('Loading').waitFor({ state: 'detached' });

  await view.part('stop').dblclick({ delay: 100 });
  await view.shows('status', 'Stopped');
  const again = await window.newView(() => view.part('run-again').dblclick());
  await again.part('stop').click();
  await window.statusItem.waitFor({ state: 'hidden' });
  const third = await window.newView(() => window.lens('Run with PBIL').dblclick());
  await third.part('stop').click();
  await window.statusItem.waitFor({ state: 'hidden' });
  expect(window.logs().filter((log) => log.includes('stuck'))).toHaveLength(3);
});
