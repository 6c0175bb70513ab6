/** Waits for a job, and stops it if the signal is aborted meanwhile. */
export async function untilDone(done: Promise<void>, stop: () => void, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  await done;
  signal?.removeEventListener('abort', stop);
}
