declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

/** Listens to the extension, and returns the function that writes to it. A page may call this once. */
export function connectToHost(receive: (data: unknown) => void): (message: unknown) => void {
  const api = acquireVsCodeApi();
  window.addEventListener('message', (event: MessageEvent<unknown>) => receive(event.data));
  return (message) => api.postMessage(message);
}
