import { setTimeout as sleep } from 'node:timers/promises';

/** Presses Enter in `page`, and resolves to the seconds until a new view has drawn its charts. */
export async function secondsFromEnterToChart(page) {
  const earlier = page.frames();
  const pressed = performance.now();
  await page.keyboard.press('Enter');
  // Playwright's own waits look only twice a second, which is too seldom to time this.
  const hasChart = async (frame) =>
    !earlier.includes(frame) &&
    frame.evaluate(() => document.body?.hasAttribute('data-drawn')).catch(() => false);
  while (!(await Promise.all(page.frames().map(hasChart))).includes(true)) {
    if (performance.now() - pressed > 30_000) throw new Error('No chart appeared.');
    await sleep(25);
  }
  return (performance.now() - pressed) / 1000;
}
