import type { RunScene } from '../charts/toolkit/scene.js';
import { clamp, valueAtShare } from '../plot/range.js';
import { during } from '../plot/timeline.js';
import type { Inspection } from './inspection.js';
import { isUnderWay, type Run } from './model.js';

const ASKED_MS = 10_000;
const UNASKED_MS = 3000;
/** A run that was live on screen for this long has been watched. */
const WATCHED_MS = 2000;
const LEAST_FRAMES = 3;

/** Moves the chosen moment through the run: when Play is pressed, and once unasked for a run too quick to watch. */
export class Playback {
  mode?: 'asked' | 'unasked';
  /** What the charts show now. */
  scene?: RunScene;
  private request = 0;
  /** Until this time, the end of the run starts an unasked playback. */
  private offeredUntil = 0;

  constructor(
    private readonly inspection: Inspection,
    private readonly onChange: () => void,
  ) {
    for (const type of ['pointerdown', 'keydown', 'wheel'])
      addEventListener(type, ({ target }) => this.giveWay(target), { capture: true, passive: true });
  }

  /** This is the first view of a new run. */
  offer(): void {
    this.offeredUntil = Infinity;
  }

  /** Follows each drawing of the run. */
  notice(run: Run): void {
    const now = performance.now();
    this.offeredUntil = Math.min(this.offeredUntil, now + WATCHED_MS);
    if (now >= this.offeredUntil || isUnderWay(run)) return;
    this.offeredUntil = 0;
    const { end, frames } = run.state;
    if (!end || end.failure || end.stopReason === 'stopped' || frames.length < LEAST_FRAMES) return;
    if (reducesMotion()) return;
    // By frames, which are dense at the start, where most of the learning is.
    this.play('unasked', 0, (scene, share) => {
      const shown = during(scene.frames, scene.evaluations);
      return clamp(shown[Math.floor(share * shown.length)].evaluations, scene.evaluations);
    });
  }

  /** Crosses the time that the charts show, from a share of it. */
  playFrom(from: number): void {
    this.play('asked', from, ({ evaluations, logTime }, share) => valueAtShare(share, evaluations, logTime));
  }

  /** An unasked playback leaves the view on the result, as it found it. */
  halt(): void {
    if (this.mode === 'unasked') this.inspection.change({ at: undefined });
    cancelAnimationFrame(this.request);
    this.mode = undefined;
    this.onChange();
  }

  private giveWay(target: EventTarget | null): void {
    this.offeredUntil = 0;
    // The Play button halts by its own click, which would otherwise start the playback again.
    if (this.mode === 'unasked' && !(target instanceof Element && target.closest('.scrubber .play')))
      this.halt();
  }

  private play(
    mode: 'asked' | 'unasked',
    from: number,
    momentAt: (scene: RunScene, share: number) => number,
  ): void {
    const began = performance.now();
    let { at } = this.inspection.settings;
    const advance = (): void => {
      const { scene } = this;
      // A moment that was chosen in any other way wins.
      if (!scene || this.inspection.settings.at !== at) return this.halt();
      const share = from + (performance.now() - began) / (mode === 'asked' ? ASKED_MS : UNASKED_MS);
      scene.actions?.goTo(share < 1 ? momentAt(scene, share) : scene.evaluations.max);
      ({ at } = this.inspection.settings);
      if (share < 1) this.request = requestAnimationFrame(advance);
      else this.halt();
    };
    this.mode = mode;
    advance();
  }
}

/** The system's setting, or the editor's. Ask it of a page that has been drawn. */
function reducesMotion(): boolean {
  return (
    matchMedia('(prefers-reduced-motion: reduce)').matches ||
    document.body.classList.contains('vscode-reduce-motion')
  );
}
