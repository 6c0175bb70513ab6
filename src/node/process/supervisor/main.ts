// A small process that holds the user's code in a Worker, and so stays able to stop it, watch it and report on it.
import { Worker } from 'node:worker_threads';
import { formatCount } from '../../../format/wording.js';
import { Tally } from '../../../search/tally.js';
import { removeLeftovers } from '../../log/leftovers.js';
import { bundlePath } from '../../system/installation.js';
import { THREAD_LIMITS } from '../address-space.js';
import { Control } from '../control.js';
import { Deadline } from '../deadline.js';
import type { CutOffReason, FromSupervisor, FromWorker, ToSupervisor } from '../job-protocol.js';
import { killSupervisor, USES_PROCESS_GROUPS } from '../process-tree.js';
import { CallWatcher } from './hung-calls.js';
import { interruptWorker } from './interrupt.js';
import { HEAP_LIMIT_MB, memoryLimitMb, outOfHeap, outOfMemory } from './memory.js';
import { LoadWatcher } from './slow-load.js';
import { WaitingCall } from './waiting-call.js';

const TICK_MILLISECONDS = 40;
/** How long the worker may take to obey Stop, and to flush the user's files once it has finished. */
const GRACE_MILLISECONDS = 400;

/** How long an interrupted worker may take to begin its last report. */
const INTERRUPT_MILLISECONDS = 200;

const control = new Control();
const worker = new Worker(bundlePath('worker.cjs'), {
  workerData: control.buffer,
  resourceLimits: { ...THREAD_LIMITS, maxOldGenerationSizeMb: HEAP_LIMIT_MB },
});
const stopping = new Deadline(GRACE_MILLISECONDS, () => cutOff('stopped'));
const interrupted = new Deadline(INTERRUPT_MILLISECONDS, () => close());
const calls = new CallWatcher();
let watchLoad = false;
let load: LoadWatcher | undefined;
let waiting: WaitingCall | undefined;
let debugging = false;
let cuttingOff = false;
let tally: Tally | undefined;
let reported: string | undefined;
let closing = false;
let guardedLog: string | undefined;

function send(message: FromSupervisor, sent?: () => void): void {
  // The parent's last messages may still be on their way.
  process.send?.(message, undefined, undefined, (error) =>
    error ? setTimeout(dieAsOrphan, TICK_MILLISECONDS) : sent?.(),
  );
}

function dieAsOrphan(): void {
  try {
    if (guardedLog) removeLeftovers(guardedLog);
  } finally {
    die();
  }
}

function die(): void {
  killSupervisor(process.pid);
}

function reportTally(): void {
  if (!tally) return;
  const { evaluations, member } = tally;
  if (reported === `${evaluations} ${member}`) return;
  reported = `${evaluations} ${member}`;
  send({
    type: 'tally',
    tally: {
      evaluations,
      generations: tally.generations,
      best: tally.best(),
      input: tally.input,
      member,
    },
  });
}

function close(last?: FromSupervisor): void {
  if (closing) return;
  closing = true;
  // This closes the input of the worker's programs. On Windows they must live until `die`, or their children are lost.
  if (USES_PROCESS_GROUPS || last) void worker.terminate();
  if (last) send(last);
  reportTally();
  const hidden = control.hiddenPrints;
  if (hidden > 0) send({ type: 'output', text: `[${formatCount(hidden)} more prints were not shown.]\n` });
  send({ type: 'closing' }, die);
}

function mayBeInCall(): boolean {
  return !debugging && (control.isSearching || tally?.member !== undefined);
}

/** Gives a worker that is deep in one call the chance to report, and then ends it. */
function cutOff(reason: CutOffReason): void {
  if (!mayBeInCall()) return close();
  if (cuttingOff) return;
  cuttingOff = true;
  endWaiting();
  send({ type: 'cutOff', reason, seconds: calls.seconds });
  interruptWorker(`pbilCutOff('${reason}', ${calls.seconds})`);
  interrupted.start();
}

function endWaiting(): void {
  waiting?.end();
  waiting = undefined;
}

function tick(): void {
  const answered = control.callAttention();
  // A worker deep in one evaluation may be about to take the whole process down, so its counts go out first.
  if (!answered) reportTally();
  load?.tick();
  const isInCall = !answered && mayBeInCall();
  if (!isInCall) endWaiting();
  if (calls.observe(isInCall) && !cuttingOff) (waiting ??= new WaitingCall(send)).report(calls.seconds);
  const { patience, deadline } = control.watch;
  // `describe` runs after the search, and so outside its time.
  if (calls.seconds > patience && Date.now() > deadline && tally?.member !== 'describe') cutOff('maxSeconds');
}

/** Starts with the assignment, so that a spare process uses no CPU time. */
function watch(): void {
  setInterval(() => {
    if (process.memoryUsage.rss() > memoryLimitMb(control.threads) * 2 ** 20)
      close({ type: 'failed', failure: outOfMemory(control.threads) });
    else tick();
  }, TICK_MILLISECONDS);
}

function markLoading(isLoading: boolean): void {
  load?.end();
  load =
    isLoading && watchLoad ? new LoadWatcher((slow) => send({ type: 'slowLoad', load: slow })) : undefined;
}

worker.on('message', (message: FromWorker) => {
  if (closing) return;
  if (message.type === 'finishing')
    for (const deadline of [stopping, interrupted]) deadline.extend(message.milliseconds);
  if (message.type === 'share') [tally, reported] = [new Tally(message.tally), undefined];
  else if (message.type === 'finished') setTimeout(close, GRACE_MILLISECONDS);
  else if (message.type === 'abandoned') close();
  else if (message.type === 'loading') markLoading(message.isLoading);
  else if (message.type === 'located') (load ?? waiting)?.located(message.location);
  else send(message);
});
worker.on('error', (error: NodeJS.ErrnoException) => {
  const failure =
    error.code === 'ERR_WORKER_OUT_OF_MEMORY'
      ? outOfHeap()
      : { kind: 'code' as const, message: String(error) };
  close({ type: 'failed', failure });
});
worker.on('exit', () => close());

process.on('message', (message: ToSupervisor) => {
  switch (message.type) {
    case 'assign':
      if (message.folder) process.chdir(message.folder);
      debugging = message.assignment.program.debuggedAs !== undefined;
      ({ watchLoad } = message);
      watch();
      return worker.postMessage(message.assignment);
    case 'request':
      worker.postMessage(message.request);
      return control.announceRequest();
    case 'guard':
      guardedLog = message.log;
      return;
    case 'pace':
      return control.setPace(message.pace);
    case 'step':
      return control.addStep();
    case 'stop':
      stopping.start();
      return control.stop();
  }
});
process.on('disconnect', dieAsOrphan);
if (!process.connected) die();
