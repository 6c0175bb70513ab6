// A real file system that can be filled or made read-only: a tmpfs in a mount namespace of its own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';

const UNSHARE = ['--map-root-user', '--mount'];

/** False off Linux, and where user namespaces are not permitted. */
export const CAN_MOUNT =
  spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'tmpfs', tmpdir()]).status === 0;

/** Any process of this user reaches the disk at `path`, until `remove` is called or this process ends. */
export async function smallDisk(kilobytes = 4096) {
  const holder = spawn('unshare', [...UNSHARE, 'sh'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const mount = async (options) => {
    holder.stdin.write(`mount -t tmpfs -o ${options} tmpfs '${tmpdir()}'; echo $?\n`);
    if (Number((await once(holder.stdout, 'data'))[0]) !== 0)
      throw new Error(`Cannot mount with ${options}.`);
  };
  await mount(`size=${kilobytes}k`);
  const path = `/proc/${holder.pid}/root${tmpdir()}`;
  const ballast = `${path}/.ballast`;
  return {
    path,
    /** Leaves room for only this much more. */
    fill(kilobytesLeft = 0) {
      const { bavail, bsize } = statfsSync(path);
      writeFileSync(ballast, Buffer.alloc(bavail * bsize - 1024 * kilobytesLeft));
    },
    free: () => rmSync(ballast),
    makeReadOnly: () => mount('remount,ro'),
    remove: () => void holder.stdin.end(),
  };
}
