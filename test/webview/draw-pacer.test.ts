import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DrawPacer } from '../../webview/shell/draw-pacer.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const drawTaking = (cost: number) => vi.fn(() => new Promise<number>((done) => setTimeout(done, cost, cost)));

test.each([2, 30, 300])('draws of %i ms take under a fifth of the time', async (cost) => {
  const draw = drawTaking(cost);
  const pacer = new DrawPacer(draw);
  const requestForever = (): void => pacer.request(requestForever);
  requestForever();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(draw.mock.calls.length).toBeGreaterThan(20);
  expect(draw.mock.calls.length * cost).toBeLessThan(60_000 / 5);
});

test('the first request draws at once; those that follow share one draw and are all answered', async () => {
  const draw = drawTaking(10);
  const answer = vi.fn();
  const pacer = new DrawPacer(draw);
  for (let i = 0; i < 5; i++) pacer.request(answer);
  expect(draw).toHaveBeenCalledTimes(1);
  await vi.runAllTimersAsync();
  expect(draw).toHaveBeenCalledTimes(2);
  expect(answer).toHaveBeenCalledTimes(5);
});

test('a slow first draw is not followed by a long rest', async () => {
  const answer = vi.fn();
  new DrawPacer(drawTaking(400)).request(answer);
  await vi.advanceTimersByTimeAsync(500);
  expect(answer).toHaveBeenCalled();
});
