import { expect, onTestFinished, test, vi } from 'vitest';
import { Feed } from '../../src/extension/view/feed.js';
import { applyEvent, initialState } from '../../src/records/state.js';

/** A feed for a run of `bits`, and what it has posted. */
function feedOf(bits: number, cells = 0) {
  const state = initialState({ bits, options: {} } as any);
  const posted: any[] = [];
  const feed = new Feed(
    { state },
    () => ({}) as any,
    async (message) => posted.push(structuredClone(message)),
  );
  const emit = (type: string, evaluations: number) => {
    const event: any = { type, evaluations, probabilities: new Uint16Array(bits) };
    if (cells > 0) event.chances = new Uint16Array(cells);
    applyEvent(state, event);
    feed.push(event);
  };
  return { feed, posted, emit };
}

test('a view that is drawing gets every frame later, but only the newest progress and best', () => {
  const { feed, posted, emit } = feedOf(10);
  feed.ready();
  for (const [i, type] of [
    'progress',
    'best',
    'frame',
    'progress',
    'best',
    'frame',
    'progress',
    'progress',
  ].entries())
    emit(type, i);
  expect(posted.map(({ type }) => type)).toEqual(['snapshot']);
  feed.drawn();
  expect(posted[1].events.map(({ type, evaluations }) => `${type} ${evaluations}`)).toEqual([
    'frame 2',
    'best 4',
    'frame 5',
    'progress 7',
  ]);
});

test.each([
  [50_000, 0],
  [1000, 49_000],
])(
  'a view that fell far behind %i bits and %i chances gets a small snapshot, then the other frames',
  async (bits, cells) => {
    const { feed, posted, emit } = feedOf(bits, cells);
    const all = Array.from({ length: 100 }, (_, i) => i + 1);
    feed.ready();
    for (const evaluations of all) emit('frame', evaluations);
    feed.drawn();
    const [, snapshot, ...others] = posted;
    expect([snapshot.state.frames.length, snapshot.state.points.length, others]).toEqual([9, 100, []]);
    feed.drawn();
    const received = () =>
      [snapshot.state, ...posted.slice(2)].flatMap(({ frames }) => frames.map((frame) => frame.evaluations));
    await expect.poll(() => received().sort((a, b) => a - b)).toEqual(all);
  },
);

test('the context never overtakes the end of the run', () => {
  const { feed, posted, emit } = feedOf(10);
  feed.ready();
  emit('end', 1);
  feed.contextChanged();
  feed.drawn();
  expect(posted.map(({ type }) => type)).toEqual(['snapshot', 'events', 'context']);
});

test('a change reaches the view in one message, and leaves its pace as it was', async () => {
  const { feed, posted, emit } = feedOf(10);
  const types = () => posted.splice(0).map(({ type }) => type);
  feed.ready();
  await feed.answerSteering(Promise.resolve().then(() => emit('frame', 1)));
  expect(types()).toEqual(['snapshot', 'events', 'steered']);
  emit('frame', 2);
  feed.drawn();
  expect(types()).toEqual([]);
  feed.drawn();
  expect(types()).toEqual(['events']);

  feed.drawn();
  await feed.answerSteering(Promise.resolve().then(() => [3, 4].map((at) => emit('frame', at))));
  expect(posted.map(({ events }) => events?.length)).toEqual([2, undefined]);
});

test('a change that waits for a slow generation does not freeze the view', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { feed, posted, emit } = feedOf(10);
  feed.ready();
  feed.drawn();
  void feed.answerSteering(new Promise(() => {}));
  emit('frame', 1);
  expect(posted.at(-1).type).toBe('snapshot');
  vi.advanceTimersByTime(100);
  expect(posted.at(-1).type).toBe('events');
});
