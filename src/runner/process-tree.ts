import { spawnSync } from 'node:child_process';

/** Whether a supervisor leads a process group, which also keeps the terminal's Ctrl-C from reaching it. */
export const USES_PROCESS_GROUPS = process.platform !== 'win32';

/** Ends a supervisor together with whatever the user's code started. */
export function killProcessTree(pid: number): void {
  if (!USES_PROCESS_GROUPS) {
    spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}
