import { execFileSync } from 'node:child_process';

/** Every process of the machine, as `{ pid, parent, command }`. */
export function processes() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'ppid=', '-o', 'args='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return [...table.matchAll(/^ *(\d+) +(\d+) +(.*)/gm)].map(([, pid, parent, command]) => ({
    pid: +pid,
    parent: +parent,
    command,
  }));
}

/** `root` and all that descend from it. */
export function treeOf(root, all = processes()) {
  return all
    .filter(({ pid }) => pid === root)
    .concat(all.filter(({ parent }) => parent === root).flatMap(({ pid }) => treeOf(pid, all)));
}

/** The ids of the supervisors below `root`. */
export function supervisorsBelow(root) {
  return treeOf(root)
    .filter(({ command }) => command.endsWith('supervisor.cjs'))
    .map(({ pid }) => pid);
}
