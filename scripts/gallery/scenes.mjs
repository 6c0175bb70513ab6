// What the gallery shows. A scene gets an empty window, and resolves to the page to picture, or to nothing for the whole window.
import { readFileSync } from 'node:fs';
import { ENDLESS, oneMax } from '../../test/editor/harness/fitness-files.mjs';

const example = (name) => readFileSync(`examples/${name}.ts`, 'utf8');
const template = (name) => readFileSync(`media/templates/${name}.ts`, 'utf8');

export const FILES = {
  'drift.ts': template('drift'),
  'gated.ts': template('drift').replace('seed: 1', 'seed: 1, cumulation: true'),
  'variables.ts': template('variables'),
  'noisy.ts': template('noisy'),
  'knapsack.ts': example('knapsack'),
  'two-optima.ts': example('drift-two-optima'),
  'long-sweep.ts': example('table-1-2017'),
  'sweep.ts': template('sweep')
    .replace('export const bits = 100;', '')
    .replace('target = bits', 'target = (bits: number) => bits')
    .replace('50_000', '2500')
    .replace('grid: {', 'grid: { bits: [50, 100, 200],'),
  'traps.ts': `import { trap } from 'pbil-lab/problems';
export default trap(60);
export const options = { seed: 1, maxEvaluations: 60_000 };`,
  'fails.ts': oneMax({
    body: "if (++calls > 700) throw new Error('The simulator gave no answer');",
    extra: 'let calls = 0;',
  }),
  'endless.ts': oneMax({ bits: 1000, options: { ...ENDLESS, learningRate: 0.0002 } }),
  'bits-2.ts': oneMax({ bits: 2, options: { maxEvaluations: 300 } }),
  'bits-10.ts': oneMax({ bits: 10, options: { maxEvaluations: 500 } }),
  'bits-100000.ts': oneMax({ bits: 100_000, options: { maxEvaluations: 5000, learningRate: 0.05 } }),
};

const ENDED = /^(?!Running|Working)/;

async function start(window, file, command, status = ENDED) {
  await window.openFile(file);
  const view = await window.newView(() => window.command(`PBIL: ${command}`));
  await view.shows('status', status);
  await window.tab(file).first().click({ button: 'middle' });
  return view;
}

const run = (file, status) => (window) => start(window, file, 'Run Current File', status);

export const SCENES = {
  live: run('endless.ts', 'Running'),
  finished: run('drift.ts'),
  failed: run('fails.ts'),
  auto: run('traps.ts'),
  constraints: run('knapsack.ts'),
  variables: run('variables.ts'),
  noisy: run('noisy.ts'),
  'bits-2': run('bits-2.ts'),
  'bits-10': run('bits-10.ts'),
  'bits-100000': run('bits-100000.ts'),
  async inspector(window) {
    const view = await run('gated.ts')(window);
    await view.part('scrubber').fill('300');
    await view.part('selection').fill('20, 150, 280');
    for (const part of ['keys', 'fitness-table', 'convergence-section', 'probe-section', 'probe'])
      await view.part(part).click();
    await view.part('effects').waitFor();
    return view;
  },
  async compare(window) {
    await run('drift.ts')(window);
    const view = await window.newView(() => window.command('PBIL: Compare With and Without Cumulation'));
    await view.shows('results', /Reached the target\s*Reached the target/);
    return view;
  },
  async landscape(window) {
    const view = await start(window, 'two-optima.ts', 'Analyze Landscape');
    await view.part('field').click();
    await view.shows('chances', 'Measured over');
    await view.shows('status', 'Done');
    return view;
  },
  'landscape-labels': (window) => start(window, 'knapsack.ts', 'Analyze Landscape'),
  async 'landscape-failed'(window) {
    await window.openFile('fails.ts');
    await window.command('PBIL: Analyze Landscape');
    await window.view.shows('status', 'Failed');
    await window.tab('fails.ts').first().click({ button: 'middle' });
    return window.view;
  },
  sweep: (window) => start(window, 'sweep.ts', 'Run Sweep'),
  async 'sweep-running'(window) {
    const view = await start(window, 'long-sweep.ts', 'Run Sweep', 'Running');
    await view.part('median').waitFor();
    return view;
  },
  async sidebar(window) {
    const view = await run('endless.ts', 'Running')(window);
    await view.part('pause').click();
    await view.shows('status', 'Paused');
    await window.page.locator('.activitybar [aria-label^="PBIL Lab"]').first().click();
  },
  async walkthrough(window) {
    await window.command('Welcome: Open Walkthrough');
    await window.pick('PBIL Lab');
    await window.page.locator('.getting-started-step.expanded').waitFor();
  },
};
