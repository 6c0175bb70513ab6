import { setTimeout as sleep } from 'node:timers/promises';

const HAS_CHART = () => document.body?.hasAttribute('data-drawn');
/** A long log has charts of its beginning while the rest is read. */
export const HAS_PICTURE = () =>
  document.body?.hasAttribute('data-drawn') || document.querySelector('[data-test=preview] canvas') !== null;
export const HAS_ENDED = () =>
  document.body?.hasAttribute('data-drawn') &&
  !/Running/.test(document.querySelector('[data-test=status]').textContent);

/** Presses Enter in `page`, and resolves to the seconds until a new view has drawn its charts, or meets another `condition`. */
export async function secondsFromEnterToChart(page, condition = HAS_CHART) {
  const earlier = page.frames();
  const isMet = async (frame) => !earlier.includes(frame) && frame.evaluate(condition).catch(() => false);
  return secondsUntil(
    () => page.keyboard.press('Enter'),
    async () => (await Promise.all(page.frames().map(isMet))).includes(true),
  );
}

/** Playwright's own waits look only twice a second, which is too seldom to time anything. */
export async function secondsUntil(begin, isDone) {
  const began = performance.now();
  await begin();
  while (!(await isDone())) {
    if (performance.now() - began > 60_000) throw new Error(`Never came true: ${isDone}`);
    await sleep(25);
  }
  return (performance.now() - began) / 1000;
}
