// How soon a change or a what-if shows, in a real VS Code.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'simple-statistics';
import { builtIn, ENDLESS } from '../editor/harness/fitness-files.mjs';
import { withEditor } from './watched-editor.mjs';

const files = {
  'steered.ts': builtIn('leadingOnes(1000)', { ...ENDLESS, algorithm: 'pbil', learningRate: 1e-4 }),
};

export default (report) =>
  withEditor(async (openWindow) => {
    const time = async (what, state, buttons, awaited) => {
      const times = await buttons.evaluateAll(pressOften, awaited);
      const name = `steering: ${what} shows in a ${state} run of 1,000 bits`;
      report({ name, value: median(times), unit: 'ms', atMost: 100 });
      report({ name: `${name}, slowest`, value: Math.max(...times), unit: 'ms' });
    };
    const window = await openWindow({ files });
    await window.openFile('steered.ts');
    const view = await window.run();
    await view.part('steer').click();
    for (const state of ['live', 'paused']) {
      if (state === 'paused') await view.part('pause').click();
      await sleep(2000);
      await time('a change', state, view.part('steer-cumulation'), ['settings', 'change']);
      await view.part('what-if').click();
      await sleep(2000);
      await time('a what-if', state, view.part('what-if-bit'), ['what-if-score', 'answer']);
      await view.part('what-if').click();
    }
  });

/** In the page: the milliseconds from each click until the part `name` has been painted anew with `word` in it. */
async function pressOften(buttons, [name, word]) {
  const part = buttons[0].ownerDocument.querySelector(`[data-test=${name}]`);
  const times = [];
  while (times.length < 15) {
    const began = performance.now();
    await new Promise((done) => {
      const observer = new globalThis.MutationObserver(() => {
        if (!part.textContent.includes(word)) return;
        observer.disconnect();
        setTimeout(done);
      });
      observer.observe(part, { subtree: true, childList: true, characterData: true });
      buttons[times.length % buttons.length].click();
    });
    times.push(performance.now() - began);
    await new Promise((wake) => setTimeout(wake, 330));
  }
  return times;
}
