// The installed extension in a real VS Code: how soon it is ready, how soon a run is seen, and what an open view costs it.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'simple-statistics';
import { serverNode } from '../editor/harness/code-server.mjs';
import { builtIn, ENDLESS, oneMax } from '../editor/harness/fitness-files.mjs';
import { RUN } from '../editor/harness/workbench.mjs';
import { HAS_ENDED, secondsFromEnterToChart } from './first-chart.mjs';
import { secondsOf } from './tools.mjs';
import { withEditor } from './watched-editor.mjs';

/** About the least that a user takes to look at a run and start the next. */
const BETWEEN_RUNS_MS = 1000;
/** For its first seconds, VS Code's two TypeScript servers keep two cores busy. */
const NEW_WINDOWS = { 'at once': 0, 'after 4 s': 4000 };
const SIZES = [
  ['10', 'trap(10, 5)', 20_000],
  ['1,000', 'leadingOnes(1000)', 20_000],
  ['100,000', 'jump(100_000, 3)', 2000],
];
const SHORT_RUNS = Object.fromEntries(
  SIZES.flatMap(([bits, problem, maxEvaluations]) =>
    [2, 10, 1000].map((populationSize) => [
      `${bits} bits, λ = ${populationSize}`,
      builtIn(problem, { populationSize, maxEvaluations }),
    ]),
  ),
);
const files = {
  'short.ts': oneMax({ bits: 100, options: { maxEvaluations: 20_000 } }),
  'long.ts': oneMax({ bits: 1000, options: { ...ENDLESS, maxSeconds: 6 } }),
  ...Object.fromEntries(Object.values(SHORT_RUNS).map((text, i) => [`size-${i}.ts`, text])),
};

export default (report) =>
  withEditor(async (openWindow) => {
    let window;
    for (const [when, wait] of Object.entries(NEW_WINDOWS)) {
      const firsts = await repeat(3, async () => {
        window = await openWindow({ files });
        await window.openFile('short.ts');
        await window.lens('Run with PBIL').waitFor();
        await sleep(wait);
        return { chart: await secondsToRun(window), activation: await activationOf(window) };
      });
      const middle = (key) => median(firsts.map((first) => first[key]));
      if (wait === 0) report({ name: 'editor: activation', value: middle('activation'), unit: 'ms' });
      report({
        name: `editor: command to first chart, new window, ${when}`,
        value: middle('chart'),
        unit: 's',
        atMost: 1,
      });
    }
    const later = await repeat(5, () => sleep(BETWEEN_RUNS_MS).then(() => secondsToRun(window)));
    report({ name: 'editor: command to first chart', value: median(later), unit: 's', atMost: 1 });

    for (const [i, size] of Object.keys(SHORT_RUNS).entries()) {
      await window.openFile(`size-${i}.ts`);
      const ratios = await repeat(3, async () => {
        const inTerminal = secondsOf(() => rateOf(window.folder, 'run', `size-${i}.ts`));
        await sleep(BETWEEN_RUNS_MS);
        return (await secondsToRun(window, HAS_ENDED)) / inTerminal;
      });
      report({
        name: `editor: a short run to its drawn end, ${size}`,
        value: median(ratios),
        unit: '× pbil run',
      });
    }

    await window.openFile('long.ts');
    const shares = await repeat(3, async () => (await rateInEditor(window)) / rateInTerminal(window.folder));
    report({
      name: 'editor: rate with the view open',
      value: median(shares),
      unit: '× pbil run',
      atLeast: 0.9,
    });
  });

async function repeat(times, measure) {
  const values = [];
  while (values.length < times) values.push(await measure());
  return values;
}

async function secondsToRun(window, condition) {
  await window.findCommand(RUN);
  const seconds = await secondsFromEnterToChart(window.page, condition);
  await window.closeRun();
  return seconds;
}

/** As VS Code itself reports it: loading the code, and `activate`. */
async function activationOf(window) {
  await window.command('Developer: Show Running Extensions');
  const row = await window.page
    .locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'PBIL Lab' })
    .innerText();
  await window.tab('Running Extensions').click({ button: 'middle' });
  return Number(/Activation: (\d+)ms/.exec(row)[1]);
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
    maxBuffer: Infinity,
  });
  const { evaluations, seconds } = JSON.parse(json);
  return evaluations / seconds;
}
