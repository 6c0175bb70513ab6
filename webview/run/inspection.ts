import type { Frame } from '../../src/runlog/events.js';
import type { RunState } from '../../src/runlog/state.js';
import { sceneOf, type RunScene, type SceneActions } from '../charts/scene.js';
import { Arrangement, sortBits, type BitOrder } from '../plot/arrangement.js';
import { fitZoom, type Range } from '../plot/range.js';
import { toggleBits } from '../plot/selection.js';
import { nearest } from '../plot/timeline.js';

const LEAST_EVALUATIONS = 4;
const LEAST_BITS = 2;

/** How the user is looking at a run. It is JSON, so that it outlives a hidden tab. */
export interface ViewSettings {
  /** The chosen moment, in evaluations; without it the view follows the run. */
  at?: number;
  /** Zooms; without one, an axis shows everything. */
  time?: Range;
  bits?: Range;
  logTime: boolean;
  order: BitOrder;
  selected: number[];
  /** The names of the unfolded sections. */
  open: string[];
}

const DEFAULTS: ViewSettings = { logTime: false, order: 'index', selected: [], open: [] };

/** Holds the view's settings, and applies them to a run. */
export class Inspection {
  settings: ViewSettings;
  /** All of the run's time, as of the last scene. */
  span: Range = { min: 0, max: 1 };
  private bits = 1;
  private arranged?: { arrangement: Arrangement; zoom?: Range; sortKey: string };

  private readonly actions: SceneActions = {
    zoomTime: (range) =>
      this.change({ time: fitZoom(range, this.span, LEAST_EVALUATIONS, this.settings.logTime) }),
    zoomBits: (range) => this.change({ bits: fitZoom(range, new Arrangement(this.bits).range, LEAST_BITS) }),
    toggleBits: (bits) => this.change({ selected: toggleBits(this.settings.selected, bits) }),
    goTo: (at) => this.change({ at: at < this.span.max ? at : undefined }),
  };

  constructor(
    remembered: Partial<ViewSettings> | undefined,
    private readonly onChange: (change: Partial<ViewSettings>) => void,
  ) {
    this.settings = { ...DEFAULTS, ...remembered };
  }

  change(change: Partial<ViewSettings>): void {
    this.settings = { ...this.settings, ...change };
    this.onChange(change);
  }

  sceneOf(state: RunState): RunScene | undefined {
    const whole = sceneOf(state);
    if (!whole) return undefined;
    const { at, time, logTime, selected } = this.settings;
    const first = whole.points.find(({ evaluations }) => evaluations > 0)?.evaluations ?? 1;
    this.bits = state.start.bits;
    this.span = logTime
      ? { min: first < whole.evaluations.max ? first : first / 10, max: whole.evaluations.max }
      : whole.evaluations;
    const zoom = time && { min: Math.max(time.min, this.span.min), max: time.max };
    return {
      ...whole,
      current: at === undefined ? whole.current : nearest(whole.frames, at),
      evaluations: fitZoom(zoom, this.span, LEAST_EVALUATIONS, logTime) ?? this.span,
      logTime,
      arrangement: this.arrange(state, whole.frames),
      // The log may have been replaced by one with fewer bits.
      selected: (selected.at(-1) ?? 0) < this.bits ? selected : [],
      actions: this.actions,
    };
  }

  /** Sorts again only when a frame is logged, and keeps an arrangement for as long as it holds, with its caches. */
  private arrange({ start, frames: logged }: RunState, frames: Frame[]): Arrangement {
    const { order, bits: zoom } = this.settings;
    const sortKey = [
      start.bits,
      order,
      ...(order === 'index' ? [] : [start.startedAt, logged.length, logged.at(-1)?.evaluations]),
    ].join();
    const held = this.arranged?.sortKey === sortKey ? this.arranged : undefined;
    if (held && held.zoom === zoom) return held.arrangement;
    const sorted =
      order === 'index'
        ? undefined
        : (held?.arrangement.sorted ?? sortBits(frames, order, start.options.margin ?? 0));
    this.arranged = { arrangement: new Arrangement(start.bits, zoom, sorted), zoom, sortKey };
    return this.arranged.arrangement;
  }
}
