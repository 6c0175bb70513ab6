// For a score that has to be waited for.
// `concurrency` evaluations are under way at once.
import { setTimeout as sleep } from 'node:timers/promises';

export const bits = 20;
export const goal = 'maximize';
export const options = {
  maxEvaluations: 500,
  concurrency: 10,
};

export async function fitness(x: Uint8Array): Promise<number> {
  // Call your program or service here.
  await sleep(20);
  return x.filter((bit) => bit === 1).length;
}
