// How soon a change shows, in a real VS Code.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'simple-statistics';
import { builtIn, ENDLESS } from '../editor/harness/fitness-files.mjs';
import { withEditor } from './watched-editor.mjs';

const files = {
  'steered.ts': builtIn('leadingOnes(1000)', { ...ENDLESS, algorithm: 'pbil', learningRate: 1e-4 }),
};

export default (report) =>
  withEditor(async (openWindow) => {
    const window = await openWindow({ files });
    await window.openFile('steered.ts');
    const view = await window.run();
    await view.part('steer').click();
    for (const state of ['live', 'paused']) {
      if (state === 'paused') await view.part('pause').click();
      await sleep(2000);
      const times = await view.part('steer-cumulation').evaluate(switchOften);
      const name = `steering: a change shows in a ${state} run of 1,000 bits`;
      report({ name, value: median(times), unit: 'ms', atMost: 100 });
      report({ name: `${name}, slowest`, value: Math.max(...times), unit: 'ms' });
    }
  });

/** In the page: the milliseconds from each click until the settings, which are drawn with the charts, have been painted. */
async function switchOften(button) {
  const settings = button.ownerDocument.querySelector('[data-test=settings]');
  const times = [];
  while (times.length < 15) {
    const began = performance.now();
    await new Promise((done) => {
      const observer = new globalThis.MutationObserver(() => (observer.disconnect(), setTimeout(done)));
      observer.observe(settings, { subtree: true, childList: true, characterData: true });
      button.click();
    });
    times.push(performance.now() - began);
    await new Promise((wake) => setTimeout(wake, 330));
  }
  return times;
}
