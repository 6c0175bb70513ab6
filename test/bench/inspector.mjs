// The installed extension in a real VS Code, on large data: long logs, a million bits, many logs and a large sweep.
import { execFileSync } from 'node:child_process';
import { appendFileSync, linkSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inflateSync } from 'node:zlib';
import { median, quantile } from 'simple-statistics';
import { serverNode } from '../editor/harness/code-server.mjs';
import { builtIn, ENDLESS, oneMax } from '../editor/harness/fitness-files.mjs';
import { RUN } from '../editor/harness/workbench.mjs';
import { HAS_PICTURE, secondsFromEnterToChart, secondsUntil } from './first-chart.mjs';
import { CLI, pbil, secondsOf, writeScratch } from './tools.mjs';
import { watchHost, withEditor } from './watched-editor.mjs';

const LOG_BYTES = 100e6;
const files = {
  'million.ts': builtIn('leadingOnes(1e6)', ENDLESS),
  'sweep.ts': builtIn(
    'trap(10, 5)',
    { maxEvaluations: 100 },
    'export const sweep = { trials: 500, grid: { learningRate: Array.from({ length: 100 }, (_, i) => (i + 1) / 100) } };',
  ),
};

export default (report) =>
  withEditor(async (openWindow) => {
    const window = await openWindow({ files });
    for (const measure of [longLogs, exportOfRun, largeSweep, millionBits, manyLogs]) {
      await measure(window, (name, value, unit, target) =>
        report({ name: `inspector: ${name}`, value, unit, ...target }),
      );
      await window.closeEditors();
    }
  });

async function longLogs(window, report) {
  const small = join(window.folder, 'small.pbil.jsonl');
  const large = join(window.folder, 'large.pbil.jsonl');
  pbil(
    'run',
    writeScratch('wide.ts', oneMax({ bits: 10_000, options: { maxEvaluations: 200_000 } })),
    '--log',
    small,
  );
  writeLongerLog(small, large);

  const view = await window.newView(() => window.openFile('small.pbil.jsonl'));
  await sleep(2000);
  const redraws = await view.part('scrubber').evaluate(scrub);
  report('scrubbing 10,000 bits, 95th percentile', quantile(redraws, 0.95), 'ms', { atMost: 50 });
  await window.closeRun();

  const rounds = [];
  while (rounds.length < 3)
    rounds.push({
      floor: (await openData(window, 'small.pbil.jsonl')).result,
      parsing: secondsToParse(large),
      first: (await openData(window, 'large.pbil.jsonl', HAS_PICTURE)).result,
      ...(await openData(window, 'large.pbil.jsonl')),
    });
  const middle = (key) => median(rounds.map((round) => round[key]));
  report('first picture of a log of a few MB', middle('floor'), 's');
  report('reading and parsing a 100 MB log', middle('parsing'), 's');
  report('its first picture', middle('first'), 's', { atMost: 1 });
  report('its whole picture', middle('result') / middle('parsing'), '× that', { atMost: 2 });
  report('longest pause of the extension host meanwhile', middle('pause'), 'ms', { atMost: 100 });
}

async function exportOfRun(window, report) {
  const path = (name) => join(window.folder, name);
  const inTerminal = secondsOf(() =>
    execFileSync(serverNode(), [CLI, 'export', path('large.pbil.jsonl'), '--out', path('a.csv')], {
      stdio: 'pipe',
    }),
  );
  await window.newView(() => window.openFile('large.pbil.jsonl'));
  await sleep(4000);
  await window.command('PBIL: Export');
  await window.pick('CSV of every frame');
  await window.answer('Export', path('b.csv'));
  const { result, pause } = await watchHost(() =>
    secondsUntil(
      () => {},
      () => window.notification('Exported').isVisible(),
    ),
  );
  report('exporting the 100 MB log', result / inTerminal, '× pbil export');
  report('longest pause meanwhile', pause, 'ms');
}

async function largeSweep(window, report) {
  const folder = join(window.folder, 'many');
  pbil('sweep', join(window.folder, 'sweep.ts'), '--out', folder);
  const merging = secondsOf(() => pbil('merge', folder));
  const { result, pause } = await openData(window, 'many/sweep.pbil.json');
  report('first picture of a sweep of 50,000 trials', result / merging, '× pbil merge');
  report('longest pause meanwhile', pause, 'ms');
}

async function millionBits(window, report) {
  await window.openFile('million.ts');
  await sleep(2000);
  await window.findCommand(RUN);
  report('a live run of a million bits: first chart', await secondsFromEnterToChart(window.page), 's');
  const { view } = window;
  const live = await watchHost(() => view.part('status').evaluate(longestPauseIn, 12_000));
  report('longest pause of its view', live.result, 'ms');
  report('longest pause of the extension host', live.pause, 'ms');
  const stopping = await watchHost(() =>
    secondsUntil(
      () => view.part('stop').dispatchEvent('click'),
      async () => /Stopped/.test(await view.text('status')),
    ),
  );
  report('from Stop until it shows', stopping.result, 's');
  report('peak memory of the extension host', Math.max(live.megabytes, stopping.megabytes), 'MB');
}

async function manyLogs(window, report) {
  const [million] = window.logs();
  const link = (name, count) => {
    for (let i = 0; i < count; i++)
      linkSync(join(window.folder, name), join(window.folder, 'pbil-runs', `${i}-${basename(name)}`));
  };
  const rows = window.page.locator('.part.sidebar .monaco-list-row');
  link('small.pbil.jsonl', 1000);
  const listing = await secondsUntil(
    () => window.page.locator('.activitybar [aria-label^="PBIL Lab"]').first().click(),
    () => rows.filter({ hasText: 'Used its evaluations' }).first().isVisible(),
  );
  report('the Runs view lists 1,000 logs', listing, 's');
  report('its share of a core while idle', 100 * (await watchHost(() => sleep(4000))).load, '%');
  const { pause, megabytes } = await watchHost(async () => {
    link(million, 20);
    await rows.filter({ hasText: 'million.ts' }).nth(20).waitFor({ timeout: 120_000 });
  });
  report('longest pause as it lists 20 logs of a million bits', pause, 'ms');
  report('peak memory meanwhile', megabytes, 'MB');
}

/** In the page. */
async function longestPauseIn(_element, milliseconds) {
  let longest = 0;
  for (const end = performance.now() + milliseconds; performance.now() < end;) {
    const before = performance.now();
    await new Promise((wake) => setTimeout(wake, 10));
    longest = Math.max(longest, performance.now() - before);
  }
  return longest;
}

/** A real run would need days to log this much, so the frames of a short one repeat. */
function writeLongerLog(from, to) {
  const [start, ...rest] = readFileSync(from, 'utf8').trim().split('\n');
  const frames = rest.map((line) => JSON.parse(line)).filter(({ type }) => type === 'frame');
  writeFileSync(to, `${start}\n`);
  for (let i = 0; statSync(to).size < LOG_BYTES; i++)
    appendFileSync(
      to,
      `${JSON.stringify({ ...frames[i % frames.length], evaluations: 100 * i, generations: 10 * i })}\n`,
    );
}

/** In the page: the milliseconds from each move of the slider until its frame has been painted. */
async function scrub(slider) {
  const times = [];
  for (let value = 5; value < 1000; value += 10) {
    const began = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event('input'));
    await new Promise((done) => globalThis.requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - began);
  }
  return times;
}

/** The least that any reader does: JSON for each line, and bytes for each frame. */
function secondsToParse(log) {
  return secondsOf(() => {
    for (const line of readFileSync(log, 'utf8').trim().split('\n')) {
      const { type, probabilities } = JSON.parse(line);
      if (type === 'frame') inflateSync(Buffer.from(probabilities[1], 'base64'));
    }
  });
}

/** The host's readings, with the seconds until the view is drawn, or meets another `condition`, as their `result`. */
async function openData(window, name, condition) {
  await window.findFile(name);
  const readings = await watchHost(async () => {
    const seconds = await secondsFromEnterToChart(window.page, condition);
    // The remaining frames follow the first picture.
    await sleep(4000);
    return seconds;
  });
  await window.closeEditors();
  return readings;
}
