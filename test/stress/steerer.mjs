// node steerer.mjs LOG OPTIONS CHANGES. Runs f.ts, or resumes its log, and makes one of the changes at random moments.
import { existsSync } from 'node:fs';
import { resumeRun, startRun } from '../../dist/node.cjs';

const [log, options, changes] = [
  process.argv[2],
  ...process.argv.slice(3, 5).map((text) => JSON.parse(text)),
];

let timer;
function steerSoon() {
  timer = setTimeout(async () => {
    await run.steer(changes[Math.floor(Math.random() * changes.length)]);
    steerSoon();
  }, 800 * Math.random());
}

function listen({ type, failure }) {
  if (type === 'start' || type === 'resumed') steerSoon();
  if (failure) console.error(failure.message);
}

const run = existsSync(log)
  ? resumeRun({ log }, listen)
  : startRun({ file: 'f.ts', options, log: { path: log } }, listen);
await run.done;
clearTimeout(timer);
