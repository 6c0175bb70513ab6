// The installed extension in a real VS Code, on large logs: scrubbing, the first picture, and pauses of the host.
import { appendFileSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, quantile } from 'simple-statistics';
import { startServer } from '../editor/harness/code-server.mjs';
import { writeFiles } from '../editor/harness/files.mjs';
import { oneMax } from '../editor/harness/fitness-files.mjs';
import { Workbench } from '../editor/harness/workbench.mjs';
import { secondsFromEnterToChart } from './first-chart.mjs';
import { pbil, scratch, secondsOf, writeScratch } from './tools.mjs';

const LOG_BYTES = 100e6;
const PAUSES = join(scratch, 'pauses.txt');

export default async function (report) {
  const installer = await startServer();
  const extensions = join(scratch, 'extensions');
  cpSync(installer.extensions, extensions, { recursive: true });
  await installer.stop();
  // A running server would take a new folder for a leftover, and ignore it.
  installPauseWatcher(extensions);
  const server = await startServer({ extensions });
  const window = new Workbench();
  try {
    await window.open(server, { files: {} });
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
    report({
      name: 'inspector: scrubbing 10,000 bits, 95th percentile',
      value: quantile(redraws, 0.95),
      unit: 'ms',
      atMost: 50,
    });
    await window.closeRun();

    const { seconds: floor } = await openLog(window, 'small.pbil.jsonl');
    report({ name: 'inspector: first picture of a log of a few MB', value: floor, unit: 's' });
    const rounds = [];
    while (rounds.length < 3)
      rounds.push({ parsing: secondsToParse(large), ...(await openLog(window, 'large.pbil.jsonl')) });
    const middle = (key) => median(rounds.map((round) => round[key]));
    report({ name: 'inspector: reading and parsing a 100 MB log', value: middle('parsing'), unit: 's' });
    report({
      name: 'inspector: its first picture',
      value: middle('seconds') / middle('parsing'),
      unit: '× that',
      atMost: 2,
    });
    report({
      name: 'inspector: longest pause of the extension host meanwhile',
      value: middle('pause'),
      unit: 'ms',
      atMost: 100,
    });
  } finally {
    await window.close();
    await server.stop();
  }
}

/** A second extension in the same host, which writes down how late its timer is. */
function installPauseWatcher(extensions) {
  const [publisher, name, version] = ['bench', 'pauses', '1.0.0'];
  const manifest = {
    publisher,
    name,
    version,
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    activationEvents: ['*'],
  };
  writeFiles(join(extensions, name), {
    'package.json': JSON.stringify(manifest),
    'main.js': `let last = performance.now();
      setInterval(() => {
        const pause = performance.now() - last;
        if (pause > 8) require('fs').appendFileSync(${JSON.stringify(PAUSES)}, pause + '\\n');
        last = performance.now();
      }, 4);`,
  });
  const list = join(extensions, 'extensions.json');
  const entry = {
    identifier: { id: `${publisher}.${name}` },
    version,
    relativeLocation: name,
    metadata: { source: 'vsix' },
    location: { $mid: 1, scheme: 'file', path: join(extensions, name) },
  };
  writeFileSync(list, JSON.stringify([...JSON.parse(readFileSync(list, 'utf8')), entry]));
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
    for (const line of readFileSync(log, 'utf8').trim().split('\n'))
      Buffer.from(JSON.parse(line).probabilities ?? '', 'base64');
  });
}

async function openLog(window, name) {
  await window.page.keyboard.press('Control+P');
  await window.find(join(window.folder, name), name);
  writeFileSync(PAUSES, '');
  const seconds = await secondsFromEnterToChart(window.page);
  // The remaining frames follow the first picture.
  await sleep(4000);
  const pauses = readFileSync(PAUSES, 'utf8').split('\n').filter(Boolean).map(Number);
  await window.closeRun();
  return { seconds, pause: pauses.length > 0 ? Math.max(...pauses) : NaN };
}
