// The installed extension in a real VS Code: how soon a chart appears, and what an open view costs a run.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { median } from 'simple-statistics';
import { startServer } from '../editor/harness/code-server.mjs';
import { ENDLESS, oneMax } from '../editor/harness/fitness-files.mjs';
import { RUN, Workbench } from '../editor/harness/workbench.mjs';

const files = {
  'short.ts': oneMax({ bits: 100, options: { maxEvaluations: 20_000 } }),
  'long.ts': oneMax({ bits: 1000, options: { ...ENDLESS, maxSeconds: 6 } }),
};

export default async function (report) {
  const server = await startServer();
  const window = new Workbench();
  try {
    await window.open(server, { files });
    await window.page.addInitScript(noteWhenDrawn);
    await window.openFile('short.ts');
    await window.page.locator('.codelens-decoration a').waitFor();
    const waits = await repeat(5, () => secondsToFirstChart(window));
    report({ name: 'editor: command to first chart', value: median(waits), unit: 's', atMost: 1 });
    await window.openFile('long.ts');
    const shares = await repeat(3, async () => (await rateInEditor(window)) / rateInTerminal(window.folder));
    report({
      name: 'editor: rate with the view open',
      value: median(shares),
      unit: '× pbil run',
      atLeast: 0.9,
    });
  } finally {
    await window.close();
    await server.stop();
  }
}

async function repeat(times, measure) {
  const values = [];
  while (values.length < times) values.push(await measure());
  return values;
}

/** Runs in each new frame. Playwright looks only twice a second, too seldom to time the view from outside. */
function noteWhenDrawn() {
  const note = () => requestAnimationFrame(() => (globalThis.drawnAt ??= Date.now()));
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ['data-drawn'] });
}

async function secondsToFirstChart(window) {
  await window.findCommand(RUN);
  let pressed;
  const view = await window.newView(() => {
    pressed = Date.now();
    return window.page.keyboard.press('Enter');
  });
  const seconds = ((await view.frame.locator('body').evaluate(() => globalThis.drawnAt)) - pressed) / 1000;
  await window.tab('.pbil.jsonl').click({ button: 'middle' });
  return seconds;
}

async function rateInEditor(window) {
  const known = window.logs();
  await (await window.run()).shows('status', 'Used its time');
  await window.tab('.pbil.jsonl').click({ button: 'middle' });
  return rateOf(
    window.folder,
    'show',
    window.logs().find((log) => !known.includes(log)),
  );
}

function rateInTerminal(folder) {
  return rateOf(folder, 'run', 'long.ts');
}

function rateOf(cwd, ...words) {
  const json = execFileSync(process.execPath, [resolve('dist/cli.cjs'), ...words, '--json'], {
    cwd,
    stdio: 'pipe',
  });
  const { evaluations, seconds } = JSON.parse(json);
  return evaluations / seconds;
}
