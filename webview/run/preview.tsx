import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { countOf } from '../../src/format/wording.js';
import type { PreviewMessage } from '../../src/protocol/run.js';
import { applyEvent, initialState } from '../../src/records/state.js';
import { Figure } from '../charts/figure/figure.js';
import { sceneOf, type RunScene } from '../charts/toolkit/scene.js';
import { Toolbar } from '../shell/toolbar.js';
import { commonCharts, variableCharts } from './chart-list.js';
import { titleOf } from './model.js';

/** A long log while it is read. It has only charts over time, and no result, since the rest of the log may change that. */
export function Preview({ preview }: { preview: PreviewMessage }): VNode {
  const { scene, kinds } = useMemo(() => {
    const state = initialState(preview.start);
    for (const frame of preview.frames) applyEvent(state, { ...frame, type: 'frame' });
    const scene = sceneOf(state) as RunScene;
    return { scene, kinds: [...variableCharts(scene).overRows, commonCharts(scene).fitness] };
  }, [preview]);
  return (
    <>
      <Toolbar
        title={titleOf(preview.start)}
        status={{ text: 'Reading the log', tone: 'paused' }}
        progress={preview.share}
      />
      <main class="stack run" data-test="preview">
        <p class="alert warning">
          The log is still being read. These charts are a sketch of its first{' '}
          {countOf(scene.current.evaluations, 'evaluation')}.
        </p>
        <div class="figures">
          {kinds.map((kind) => (
            <Figure kind={kind} scene={scene} />
          ))}
        </div>
      </main>
    </>
  );
}
