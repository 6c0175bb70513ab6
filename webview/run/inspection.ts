import type { StartEvent } from '../../src/records/events.js';
import { interactionsAt, type RunState } from '../../src/records/state.js';
import { currentOptions } from '../../src/records/steering.js';
import { unitsOf } from '../../src/space/units.js';
import { sceneOf, type RunScene, type SceneActions } from '../charts/toolkit/scene.js';
import { Arrangement, sortBits, sortByGroups, type BitOrder } from '../plot/arrangement.js';
import { fitZoom, shareOf, valueAtShare, type Range } from '../plot/range.js';
import { toggleBits } from '../plot/selection.js';
import { nearest } from '../plot/timeline.js';
import { type Choice, tradeOffOf } from '../plot/trade-off.js';

const LEAST_EVALUATIONS = 4;
const LEAST_BITS = 2;

/** How the user is looking at a run. It is JSON, so that it outlives a hidden tab. */
export interface ViewSettings {
  /** The chosen moment, in evaluations; without it the view follows the run. */
  at?: number;
  /** Zooms; without one, an axis shows everything. */
  time?: Range;
  bits?: Range;
  /** The user has left the zoom that the view opened on. */
  leftOpening?: boolean;
  logTime: boolean;
  order: BitOrder;
  selected: number[];
  /** The names of the unfolded sections. */
  open: string[];
  /** Unlike the other sections, Score by hand begins unfolded. */
  foldsScoring?: boolean;
  probeSamples?: number;
  /** What the user wants of the front of the run that began then. Another run may take the place of its log. */
  choice?: Choice & Pick<StartEvent, 'startedAt'>;
  /** The name of the objective that orders the charts along a front. */
  along?: string;
}

const DEFAULTS: ViewSettings = { logTime: false, order: 'index', selected: [], open: [] };

/** Holds the view's settings, and applies them to a run or to several. */
export class Inspection {
  settings: ViewSettings;
  /** All of the time, as of the last scenes. */
  private span: Range = { min: 0, max: 1 };
  /** The zoom of the last scenes. */
  private shown?: Range;
  /** One for each run. */
  private readonly arranged: { arrangement: Arrangement; zoom?: Range; sortKey: string }[] = [];

  constructor(
    remembered: Partial<ViewSettings> | undefined,
    private readonly onChange: (settings: ViewSettings) => void,
  ) {
    this.settings = { ...DEFAULTS, ...remembered };
  }

  change(change: Partial<ViewSettings>): void {
    this.settings = { ...this.settings, ...change };
    this.onChange(this.settings);
  }

  /** Whether the charts show `opening`, the time that a view opens on until the user chooses another. */
  opensOn(opening?: Range): opening is Range {
    const { time, leftOpening, at = 0 } = this.settings;
    return opening !== undefined && !time && !leftOpening && at <= opening.max;
  }

  sceneOf(state: RunState, opening?: Range): RunScene | undefined {
    return this.scenesOf([state], opening)[0];
  }

  /** The runs share a time axis, which spans the longest. A run has no scene until it has a frame. */
  scenesOf(states: RunState[], opening?: Range): (RunScene | undefined)[] {
    const { at, logTime, selected } = this.settings;
    const time = this.opensOn(opening) ? opening : this.settings.time;
    const wholes = states.map(sceneOf);
    const known = wholes.filter((whole) => whole !== undefined);
    this.span = spanOf(known, logTime);
    const zoom = time && { min: Math.max(time.min, this.span.min), max: time.max };
    this.shown = fitZoom(zoom, this.span, LEAST_EVALUATIONS, logTime);
    return wholes.map((whole, index) => {
      if (!whole) return undefined;
      const arrangement = this.arrange(index, states[index], whole);
      const known = interactionsAt(states[index], at ?? Infinity);
      const tradeOff = tradeOffOf(states[index], this.choiceIn(whole.start), at);
      return {
        ...whole,
        tradeOff,
        solution: tradeOff?.answer?.bits ?? whole.solution,
        currentLinkage: known?.pairs.length ? known : undefined,
        current: at === undefined ? whole.current : nearest(whole.frames, at),
        evaluations: this.shown ?? this.span,
        logTime,
        arrangement,
        // The selection may have been made in a run with more rows.
        selected: (selected.at(-1) ?? 0) < whole.rows.count ? selected : [],
        actions: this.actionsFor(arrangement, whole.start),
      };
    });
  }

  private choiceIn({ startedAt }: StartEvent): Choice {
    const { choice } = this.settings;
    return choice && choice.startedAt === startedAt ? choice : {};
  }

  private actionsFor(shown: Arrangement, start: StartEvent): SceneActions {
    const { startedAt } = start;
    const allBits = new Arrangement(shown.bits).range;
    return {
      zoomTime: (range) => this.change(this.zoomedTo(range)),
      zoomBits: (range) => this.change({ bits: fitZoom(range && shown.unround(range), allBits, LEAST_BITS) }),
      toggleBits: (toggled) => this.change({ selected: toggleBits(this.settings.selected, toggled) }),
      select: (selected) => this.change({ selected }),
      pick: (picked) => this.change({ choice: { ...this.choiceIn(start), picked, startedAt } }),
      limit: (limits) => this.change({ choice: { limits, startedAt } }),
      goTo: (at) => this.change({ at: at < this.span.max ? at : undefined, ...this.pannedTo(at) }),
    };
  }

  private zoomedTo(range?: Range): Partial<ViewSettings> {
    return { time: fitZoom(range, this.span, LEAST_EVALUATIONS, this.settings.logTime), leftOpening: true };
  }

  /** Centres the zoom on a moment that lies outside it. */
  private pannedTo(at: number): Partial<ViewSettings> | undefined {
    const { shown, span, settings } = this;
    if (!shown || (at >= Math.floor(shown.min) && at <= Math.ceil(shown.max))) return undefined;
    const share = (value: number): number => shareOf(value, span, settings.logTime);
    const reach = (share(shown.max) - share(shown.min)) / 2;
    const [min, max] = [-reach, reach].map((by) => valueAtShare(share(at) + by, span, settings.logTime));
    return this.zoomedTo({ min, max });
  }

  /** Reuses the last arrangement, and so its caches, until the order, the zoom or the logged frames change. */
  private arrange(
    index: number,
    { start, steering, frames: logged, interactions }: RunState,
    { frames, rows }: RunScene,
  ): Arrangement {
    const { order, bits: zoom } = this.settings;
    const sortKey = [
      rows.count,
      order,
      ...(order === 'index'
        ? []
        : [start.startedAt, logged.length, logged.at(-1)?.evaluations, interactions?.evaluations]),
    ].join();
    const held = this.arranged.at(index)?.sortKey === sortKey ? this.arranged[index] : undefined;
    if (held && held.zoom === zoom) return held.arrangement;
    const sort = (): Uint32Array | undefined => {
      if (order === 'index') return undefined;
      if (order !== 'groups') return sortBits(frames, order, currentOptions({ start, steering }).margin ?? 0);
      return interactions && sortByGroups(interactions, unitsOf(start), rows);
    };
    const sorted = held?.arrangement.sorted ?? sort();
    this.arranged[index] = { arrangement: new Arrangement(rows.count, zoom, sorted), zoom, sortKey };
    return this.arranged[index].arrangement;
  }
}

/** A log axis starts at the first point after zero. */
function spanOf(scenes: RunScene[], logTime: boolean): Range {
  const max = Math.max(1, ...scenes.map(({ evaluations }) => evaluations.max));
  if (!logTime) return { min: 0, max };
  const firsts = scenes.map(
    ({ points }) => points.find(({ evaluations }) => evaluations > 0)?.evaluations ?? 1,
  );
  const first = Math.min(max, ...firsts);
  return { min: first < max ? first : first / 10, max };
}
