/** Runs `draw` in the next frame. Resolves to its milliseconds, with the layout and painting that it causes. */
export async function timedFrame(draw: () => void): Promise<number> {
  await new Promise(requestAnimationFrame);
  const began = performance.now();
  draw();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
}
