import { totalmem } from 'node:os';
import { formatCount } from '../../../format/wording.js';
import type { Failure } from '../../../records/events.js';

const available = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;

export const MAX_DEFAULT_MEMORY_MB = 4096;

/** A thread takes about this much before it has any of the user's data. */
const THREAD_MB = 20;

/** On the resident size, since heap limits do not cover ArrayBuffers. */
export function memoryLimitMb(threads = 0): number {
  const usual = Math.floor(Math.min(MAX_DEFAULT_MEMORY_MB + THREAD_MB * threads, available / 2));
  return Number(process.env.PBIL_MEMORY_LIMIT_MB) || usual;
}

/** Electron compresses pointers, so all heaps of a process share 4 GB. The rest is for new objects and the supervisor. */
const ELECTRON_HEAP_MB = 3800;

const heapIsCapped = 'electron' in process.versions && 2 * memoryLimitMb() > ELECTRON_HEAP_MB;

/** Above the memory limit where it can be, since V8 slows down as a heap nears its own. */
export const HEAP_LIMIT_MB = heapIsCapped ? ELECTRON_HEAP_MB : 2 * memoryLimitMb();

export function outOfMemory(threads = 0): Failure {
  return {
    kind: 'code',
    message: `The code ran out of memory: it passed the limit of ${formatCount(memoryLimitMb(threads))} MB. If it needs more, set PBIL_MEMORY_LIMIT_MB.`,
  };
}

export function outOfHeap(): Failure {
  if (!heapIsCapped) return outOfMemory();
  return {
    kind: 'code',
    message: `The code ran out of memory: desktop VS Code has room for ${formatCount(HEAP_LIMIT_MB)} MB of objects. If it needs more, run it with the pbil command and set PBIL_MEMORY_LIMIT_MB.`,
  };
}
