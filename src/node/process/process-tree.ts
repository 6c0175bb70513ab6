import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { killDescendants, killProcess } from './descendants.js';

/** Whether a supervisor leads a process group, which also keeps the terminal's Ctrl-C from reaching it. */
export const USES_PROCESS_GROUPS = process.platform !== 'win32';

/** Ends a supervisor together with whatever the user's code started. */
export function killSupervisor(pid: number): void {
  if (USES_PROCESS_GROUPS) killProcess(-pid);
  else killWithDescendants(pid);
}

/** The process must still live: nothing leads from an ended one to its children, and its id may be another's. */
export function killWithDescendants(pid: number): void {
  if (process.platform === 'win32' && taskkill(pid)) return;
  killDescendants(pid);
  killProcess(pid);
}

/** Whether it worked. */
function taskkill(pid: number): boolean {
  // A full path, since Windows looks for a bare name in the user's folder first.
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  // Node ends its other children when it ends, and a supervisor's own tree includes itself.
  const options = { detached: true, stdio: 'ignore', windowsHide: true } as const;
  return spawnSync(program, ['/pid', String(pid), '/T', '/F'], options).status === 0;
}
