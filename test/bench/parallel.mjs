// Slow functions, evaluated in parallel against one at a time.
import { pbil, writeScratch } from './tools.mjs';

const HEAD = "export const bits = 40, goal = 'maximize';\nconst ones = (x) => x.reduce((a, b) => a + b, 0);";

export default function (report) {
  const speedUp = (file, evaluations, ...flags) => {
    const seconds = (...more) =>
      pbil('run', file, '--max-evaluations', evaluations, '--seed', 1, ...more).seconds;
    return seconds() / seconds(...flags);
  };
  const busy = writeScratch(
    'busy.js',
    `${HEAD}\nexport function fitness(x) { for (const end = performance.now() + 5; performance.now() < end; ); return ones(x); }`,
  );
  const waiting = writeScratch(
    'waiting.js',
    `${HEAD}\nexport const fitness = (x) => new Promise((done) => setTimeout(done, 50, ones(x)));`,
  );
  report({
    name: 'A 5 ms function on two workers',
    value: speedUp(busy, 1000, '--workers', 2),
    unit: '×',
    atLeast: 1.8,
  });
  report({
    name: 'A 50 ms async function at concurrency 10',
    value: speedUp(waiting, 200, '--concurrency', 10),
    unit: '×',
    atLeast: 8,
  });
}
