import { totalmem } from 'node:os';
import type { Failure } from '../../runlog/events.js';
import { formatCount } from '../../runlog/wording.js';

const available = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;

export const MAX_DEFAULT_MEMORY_MB = 4096;

/** On the resident size, since heap limits do not cover ArrayBuffers. */
export const MEMORY_LIMIT_MB =
  Number(process.env.PBIL_MEMORY_LIMIT_MB) || Math.floor(Math.min(MAX_DEFAULT_MEMORY_MB, available / 2));

export function outOfMemory(): Failure {
  return {
    kind: 'code',
    message: `The code ran out of memory: it passed the limit of ${formatCount(MEMORY_LIMIT_MB)} MB. If it needs more, set PBIL_MEMORY_LIMIT_MB.`,
  };
}
