import './scrubber.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { countOf, formatCount } from '../../src/format/wording.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { parseMoment } from '../plot/moment.js';
import { PHASE_PHRASES } from '../plot/phases.js';
import { shareOf, valueAtShare } from '../plot/range.js';
import { FramedButton } from '../shell/buttons.js';
import { Slider } from '../shell/input.js';
import { Button } from '../shell/toolkit.js';
import type { Playback } from './playback.js';

const STEPS = 1000;
const FRAME_KEYS: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
};

/** Chooses the moment. It spans the time that the charts show, so zooming makes it finer. */
export function Scrubber({
  scene,
  at,
  playback,
}: {
  scene: RunScene;
  at?: number;
  playback: Playback;
}): VNode {
  const { frames, evaluations, logTime, actions } = scene;
  // Repeated keys run between renders.
  const current = useRef(scene.current);
  current.current = scene.current;
  const share = shareOf(at ?? evaluations.max, evaluations, logTime);
  const text = countOf(scene.current.evaluations, 'evaluation');
  const { phase } = scene.current;

  const goTo = (moment: number): void => {
    playback.halt();
    actions?.goTo(moment);
  };
  const playOrHalt = (): void =>
    playback.mode ? playback.halt() : playback.playFrom(share > 0 && share < 1 - 1 / STEPS ? share : 0);
  const stepFrame = (event: KeyboardEvent): void => {
    const by = FRAME_KEYS[event.key];
    if (!by) return;
    event.preventDefault();
    current.current = frames[frames.indexOf(current.current) + by] ?? current.current;
    goTo(current.current.evaluations);
  };
  return (
    <div class="scrubber row">
      <span class="play">
        <Button name="play" hint="Replay the run in the charts" onClick={playOrHalt}>
          {playback.mode ? { asked: 'Halt', unasked: 'Skip' }[playback.mode] : 'Play'}
        </Button>
      </span>
      <Slider
        label="Moment of the run"
        name="scrubber"
        max={STEPS}
        value={STEPS * share}
        aria-valuetext={phase ? `${text}, ${phase}` : text}
        onSlide={(value) =>
          goTo(value < STEPS ? valueAtShare(value / STEPS, evaluations, logTime) : evaluations.max)
        }
        onKeyDown={stepFrame}
      />
      <Moment scene={scene} text={text} goTo={goTo} />
      {frames.some((frame) => frame.phase) && (
        <span class="phase" data-test="moment-phase" title={PHASE_PHRASES.get(phase ?? '')}>
          {phase}
        </span>
      )}
    </div>
  );
}

/** It becomes a text box on a click, so that a moving moment never overwrites what is being typed. */
function Moment(props: { scene: RunScene; text: string; goTo: (moment: number) => void }): VNode {
  const { scene, text, goTo } = props;
  const holder = useRef<HTMLSpanElement>(null);
  const [state, setState] = useState<'idle' | 'typing' | 'left by key'>('idle');
  useLayoutEffect(() => {
    const control = holder.current?.firstElementChild as HTMLElement;
    if (state !== 'idle') control.focus();
    if (control instanceof HTMLInputElement) {
      control.value = formatCount(scene.current.evaluations);
      control.select();
    }
  }, [state]);
  const last = scene.frames[scene.frames.length - 1].evaluations;
  const obey = (event: KeyboardEvent): void => {
    const box = event.currentTarget as HTMLInputElement;
    box.setCustomValidity('');
    if (event.key === 'Enter') {
      const moment = parseMoment(box.value);
      if (moment === undefined || moment > last) {
        box.setCustomValidity(`Type a number of evaluations from 0 to ${formatCount(last)}.`);
        return void box.reportValidity();
      }
      goTo(moment);
    } else if (event.key !== 'Escape') return;
    // Or the same Enter would press the button that takes the focus.
    event.preventDefault();
    setState('left by key');
  };
  return (
    <span class="moment" ref={holder} style={{ '--digits': formatCount(last).length }}>
      {state === 'typing' ? (
        <input
          data-test="moment-box"
          aria-label="Evaluations to go to"
          onKeyDown={obey}
          onBlur={() => setState((now) => (now === 'typing' ? 'idle' : now))}
        />
      ) : (
        <FramedButton name="moment" hint="Type a moment to go to" onClick={() => setState('typing')}>
          {text}
        </FramedButton>
      )}
    </span>
  );
}
