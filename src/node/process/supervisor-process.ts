import { type ChildProcess, fork, type ForkOptions } from 'node:child_process';
import { bundlePath } from '../system/installation.js';
import { NODE_FLAGS } from './address-space.js';
import { USES_PROCESS_GROUPS } from './process-tree.js';

let spare: ChildProcess | undefined;

/** A supervisor that waits for its assignment: the spare if there is one, else a new one. */
export function takeSupervisor(): ChildProcess {
  const taken = spare ?? forkSupervisor();
  spare = undefined;
  return taken;
}

/**
 * Starts the next job's supervisor ahead of time. It holds none of the user's code, and like any supervisor
 * it ends when this process does. It keeps this process alive until it is taken or dropped.
 */
export function keepSpareSupervisor(): void {
  if (spare) return;
  const child = (spare = forkSupervisor());
  // The next job then starts a process of its own, and says so if that fails too.
  for (const event of ['error', 'disconnect', 'exit'])
    child.on(event, () => spare === child && (spare = undefined));
}

export function dropSpareSupervisor(): void {
  spare?.kill('SIGKILL');
  spare = undefined;
}

function forkSupervisor(): ChildProcess {
  const options: ForkOptions & { windowsHide: boolean } = {
    detached: USES_PROCESS_GROUPS,
    execArgv: NODE_FLAGS,
    serialization: 'advanced',
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // On Windows this gives it a hidden console of its own, which the terminal's Ctrl-C does not reach.
    windowsHide: true,
  };
  return fork(bundlePath('supervisor.cjs'), options);
}
