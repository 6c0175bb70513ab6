import { setImmediate, setTimeout } from 'node:timers/promises';

/** A tenth of the calls take ten times as long. Which ones follows from `salt` and the call's number. */
export const unevenTimes = (salt) => (call) => {
  const mixed = Math.imul(call + 1 + 100_003 * salt, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) % 10 === 0 ? 10 : 1;
};

/**
 * Runs `start` on a `fitness` whose calls take `timeOf(number)` on a clock that moves only while the search waits.
 * `calls` has each one's solution, score and end, and `busy` is the mean number in flight.
 */
export async function onVirtualClock(fitness, timeOf, start) {
  const calls = [];
  let [now, work, mostInFlight, isOver, inFlight] = [0, 0, 0, false, []];
  const running = start((x) => {
    const time = timeOf(calls.length);
    const call = { x, score: fitness(x), end: now + time };
    calls.push(call);
    work += time;
    return new Promise(
      (resolve) => (mostInFlight = Math.max(mostInFlight, inFlight.push({ ...call, resolve }))),
    );
  }).finally(() => (isOver = true));
  running.catch(() => undefined);
  while (!isOver) {
    // `optimize` lets timers run between its slices, and this one is set after its own.
    await setImmediate();
    await setTimeout();
    if (inFlight.length > 0) now = Math.min(...inFlight.map(({ end }) => end));
    const due = inFlight.filter(({ end }) => end === now);
    inFlight = inFlight.filter(({ end }) => end > now);
    for (const { resolve, score } of due) resolve(score);
  }
  return { result: await running, calls, time: now, busy: work / now, mostInFlight };
}
