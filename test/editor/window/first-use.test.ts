import { expect, test } from 'vitest';
import { useNewServer, useNewWindow } from './helpers';

const window = useNewWindow({ viewport: { width: 1366, height: 768 } }, useNewServer());

test('with no folder, the walkthrough leads to a run, a comparison and a template that runs', async () => {
  const { page } = window;
  const press = async (step, button) => {
    const row = page.locator(`.getting-started-step[data-step-id$="#${step}"]`);
    await row.locator('.step-title').click();
    await row.locator('.monaco-button', { hasText: button }).click();
  };
  const done = (step) => page.locator(`[data-done-step-id$="#${step}"].complete`).waitFor();

  await window.command('Welcome: Open Walkthrough');
  await (await window.find('PBIL', 'Get Started with PBIL Lab')).click();
  await press('open', 'Open the Example');
  await done('open');
  await press('run', 'Run the Example');
  await done('run');
  await press('compare', 'Compare With');
  await done('compare');
  await window.tab('Cumulation on').waitFor();
  await expect.poll(() => window.view.text('results')).toMatch(/Reached the target\s+Reached the target/);

  await press('steer', 'Let the Bits Drift');
  await window.view.shows('status', 'Running');
  await window.view.part('steer').click();
  await expect.poll(() => window.view.evaluations()).toBeGreaterThan(300);
  await window.view.part('steer-cumulation').click();
  await done('steer');
  await expect.poll(() => window.view.evaluations()).toBeGreaterThan(700);
  await window.screenshot('drift-stopped');
  await window.view.part('stop').click();

  await press('trap', 'Solve It With auto');
  await done('trap');
  await expect.poll(() => window.view.text('links')).toMatch(/^12 independent groups of 5 bits \(measured/);
  await window.screenshot('interactions-sentence');
  await window.view.part('order').click();
  await window.view.part('order').getByText('Bits by group').last().click();
  await window.view.part('interactions').scrollIntoViewIfNeeded();
  await window.screenshot('interactions-chart');

  // VS Code's own list would close if the palette gave the focus back to a page.
  await window.tab('Welcome').click();
  await window.command('Create: New File');
  await window.pick('Fitness Function');
  await window.pick('Constraints');
  await window.lens('Run with PBIL').waitFor();
  const view = await window.run();
  await view.shows('status', /^(?!Running)/);
  expect(await view.frame.locator('body').innerText()).toMatch(/item \d+, item \d+/);
});
