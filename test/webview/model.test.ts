import { expect, test } from 'vitest';
import type { HostMessage, RunContext } from '../../src/protocol/run.js';
import type { EndEvent, FrameEvent, StartEvent } from '../../src/records/events.js';
import { applyEvent, initialState, type RunState } from '../../src/records/state.js';
import { sceneOf } from '../../webview/charts/toolkit/scene.js';
import { receive, statusOf, type Run } from '../../webview/run/model.js';

const frameAt = (evaluations: number) =>
  ({ type: 'frame', evaluations, probabilities: Uint16Array.of(evaluations) }) as FrameEvent;
const frames = [0, 10, 20, 40].map(frameAt);
const end = { type: 'end', stopReason: 'target', best: null } as EndEvent;
const progress = { ...frameAt(15), type: 'progress', bestSoFar: null } as const;

function stateAfter(...events: Parameters<typeof applyEvent>[1][]): RunState {
  const state = initialState({ bits: 1 } as StartEvent);
  for (const event of events) applyEvent(state, event);
  return state;
}

function snapshot(state: RunState, live: boolean, paused = false): HostMessage {
  return { type: 'snapshot', state, context: { live, pace: { paused } } as RunContext };
}

function runAfter(...messages: HostMessage[]): Run {
  return messages.reduce<Run | undefined>(receive, undefined)!;
}

test('a live run and its log, opened with few frames and backfilled, end in the same scene', () => {
  const live = runAfter(snapshot(stateAfter(), true), {
    type: 'events',
    events: [...frames.slice(0, 2), progress, ...frames.slice(2), end],
  });
  const sparse = { ...stateAfter(...frames, end), frames: [frames[0], frames[3]] };
  const reopened = runAfter(snapshot(sparse, false), {
    type: 'backfill',
    frames: [frames[2], frames[1], frames[3]],
  });
  expect(sceneOf(live.state)?.frames).toEqual(frames);
  expect(sceneOf(reopened.state)).toEqual(sceneOf(live.state));
});

test('a live scene reaches the newest progress', () => {
  const scene = sceneOf(stateAfter(frames[0], frames[1], progress));
  expect(scene?.points.map(({ evaluations }) => evaluations)).toEqual([0, 10, 15]);
  expect(scene?.current).toBe(progress);
});

test('a run with no frame has no scene', () => {
  expect(sceneOf(stateAfter())).toBeUndefined();
});

test.each([
  { text: 'Running', message: snapshot(stateAfter(), true) },
  { text: 'Paused', message: snapshot(stateAfter(), true, true) },
  { text: 'Interrupted', message: snapshot(stateAfter(), false) },
  { text: 'Reached the target', message: snapshot(stateAfter(end), true, true) },
])('the status reads $text', ({ text, message }) => {
  expect(statusOf(runAfter(message)).text).toBe(text);
});
