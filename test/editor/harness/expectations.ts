import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';

/** The room that a run's view has beside its file, in a window of 1366 by 768. A window test holds it to that. */
export const LAPTOP_VIEW = { width: 509, height: 654 };

/** The answer and all of a chart are in sight without scrolling. */
export async function expectFirstScreen(view, chart = 'heatmap') {
  for (const name of ['answer', chart]) {
    const overhang = (part) => part.getBoundingClientRect().bottom + scrollY - innerHeight;
    await expect
      .poll(() => view.part(name).evaluate(overhang), { message: name, timeout: 5000 })
      .toBeLessThanOrEqual(0);
  }
}

/** The value of `probe` once it has stopped changing. */
export async function settled<T>(probe: () => Promise<T>): Promise<T> {
  for (let earlier = await probe(); ;) {
    await sleep(500);
    const value = await probe();
    if (isDeepStrictEqual(value, earlier)) return value;
    earlier = value;
  }
}
