// The installed extension in a real VS Code: how soon a chart appears, and what an open view costs a run.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { median } from 'simple-statistics';
import { serverNode, startServer } from '../editor/harness/code-server.mjs';
import { ENDLESS, oneMax } from '../editor/harness/fitness-files.mjs';
import { RUN, Workbench } from '../editor/harness/workbench.mjs';
import { secondsFromEnterToChart } from './first-chart.mjs';

const files = {
  'short.ts': oneMax({ bits: 100, options: { maxEvaluations: 20_000 } }),
  'long.ts': oneMax({ bits: 1000, options: { ...ENDLESS, maxSeconds: 6 } }),
};

export default async function (report) {
  const server = await startServer();
  const window = new Workbench();
  try {
    await window.open(server, { files });
    await window.openFile('short.ts');
    await window.page.locator('.codelens-decoration a').first().waitFor();
    const waits = await repeat(5, () => secondsToFirstChart(window));
    report({ name: 'editor: command to first chart, new window', value: waits[0], unit: 's', atMost: 1 });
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

async function secondsToFirstChart(window) {
  await window.findCommand(RUN);
  const seconds = await secondsFromEnterToChart(window.page);
  await window.closeRun();
  return seconds;
}

async function rateInEditor(window) {
  const known = window.logs();
  await (await window.run()).shows('status', 'Used its time');
  await window.closeRun();
  return rateOf(
    window.folder,
    'show',
    window.logs().find((log) => !known.includes(log)),
  );
}

function rateInTerminal(folder) {
  return rateOf(folder, 'run', 'long.ts');
}

/** On the editor's own Node, so that only the view makes the difference. */
function rateOf(cwd, ...words) {
  const json = execFileSync(serverNode(), [resolve('dist/cli.cjs'), ...words, '--json'], {
    cwd,
    stdio: 'pipe',
  });
  const { evaluations, seconds } = JSON.parse(json);
  return evaluations / seconds;
}
