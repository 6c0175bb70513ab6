import { closeSync, constants, openSync, statSync } from 'node:fs';
import { createServer } from 'node:net';

/** From BSD's fcntl.h, which Node does not name. */
const O_EXLOCK = 0x20;

export class LockedError extends Error {}

/**
 * Takes a lock that the operating system drops when this process dies, and that leaves no file: the name of
 * a socket on Linux or of a pipe on Windows, and a flock on macOS. Resolves to the function that releases it.
 */
export async function lockLog(path: string): Promise<() => void> {
  try {
    if (process.platform === 'darwin') {
      const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK);
      return () => closeSync(descriptor);
    }
    const { dev, ino } = statSync(path, { bigint: true });
    const name = `${process.platform === 'win32' ? '\\\\?\\pipe\\' : '\0'}pbil-lab-log-${dev}-${ino}`;
    const server = createServer((socket) => socket.destroy()).unref();
    await new Promise<void>((resolve, reject) =>
      server.once('error', reject).listen({ path: name, exclusive: true }, resolve),
    );
    return () => void server.close();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'EADDRINUSE' || code === 'EAGAIN'
      ? new LockedError(`${path} is being written by a run that is still going.`)
      : error;
  }
}
