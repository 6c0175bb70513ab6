// Linux lists the children of each thread. Elsewhere none are found.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

/** 0 where it is not known. */
export function currentThreadId(): number {
  return orElse(() => Number(basename(readlinkSync('/proc/thread-self'))), 0);
}

export function killProcess(pid: number): void {
  orElse(() => process.kill(pid, 'SIGKILL'), false);
}

/** Ends all that a process has started, or only what one of its threads has. */
export function killDescendants(pid: number, thread?: number): void {
  for (const each of descendantsOf(pid, thread)) killProcess(each);
}

function descendantsOf(pid: number, thread?: number): number[] {
  const threads = thread === undefined ? orElse(() => readdirSync(`/proc/${pid}/task`), []) : [thread];
  return threads
    .flatMap(
      (id) => orElse(() => readFileSync(`/proc/${pid}/task/${id}/children`, 'utf8'), '').match(/\d+/g) ?? [],
    )
    .flatMap((child) => [Number(child), ...descendantsOf(Number(child))]);
}

/** A process may end at any moment. */
function orElse<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}
