// Which charts a run has. The view and `pbil export` both draw these.
import { givenAndRecorded, statusOf } from '../../src/format/evaluations.js';
import { countRecorded } from '../../src/records/evaluations.js';
import type { RunState } from '../../src/records/state.js';
import { unitsOf } from '../../src/space/units.js';
import { priceOf } from '../../src/statistics/along-front.js';
import { alongLanes } from '../charts/along/along-lanes.js';
import { alongMap } from '../charts/along/along-map.js';
import { type Along, alongFront, type AlongScene } from '../charts/along/along.js';
import { bandedFields, bands } from '../charts/variables/bands.js';
import { bars } from '../charts/bits/bars.js';
import { convergence } from '../charts/progress/convergence.js';
import { drift } from '../charts/progress/drift.js';
import { feasibility } from '../charts/progress/feasibility.js';
import { fitness } from '../charts/progress/fitness.js';
import { gap, hasLateGains } from '../charts/progress/gap.js';
import { frontSceneOf } from '../charts/front/front-scene.js';
import { front } from '../charts/front/front.js';
import { hypervolume } from '../charts/progress/hypervolume.js';
import { gateMap } from '../charts/bits/gate-map.js';
import { gatePaths } from '../charts/bits/gate-paths.js';
import { heatMap } from '../charts/bits/heat-map.js';
import { interactions } from '../charts/bits/interactions.js';
import { withPhases } from '../charts/progress/phase-strip.js';
import type { Chosen, FigureKind } from '../charts/toolkit/picture.js';
import { scatter, type Dot } from '../charts/toolkit/scatter.js';
import { byBit, solutionOf, type RunScene } from '../charts/toolkit/scene.js';
import { trajectories } from '../charts/bits/trajectories.js';
import { valueGrid } from '../charts/variables/value-grid.js';
import { suitsLanes, variableLanes } from '../charts/variables/variable-lanes.js';
import { variables } from '../charts/variables/variables.js';
import { isPureDrift } from '../plot/drift.js';
import { layOut, type Grid } from '../plot/grids.js';
import { inputsOf } from '../plot/inputs.js';
import type { Input } from '../plot/lanes.js';
import { Inspection } from './inspection.js';

type Kind = FigureKind<RunScene>;

const SHARES = { ...bars, title: 'Shares' };
const FITNESS = withPhases(fitness);
const HYPERVOLUME = withPhases(hypervolume);
const GAP = withPhases(gap);
const FEASIBILITY = withPhases(feasibility);
const CONVERGENCE = withPhases(convergence);

/** The charts that depend on the run's variables. Each call makes new objects. */
export function variableCharts({ rows, logged }: RunScene): {
  singles: number;
  panels: Kind;
  grids: { kind: Kind; grid: Grid }[];
  overRows: Kind[];
} {
  const { singles, grids } = rows.space ? layOut(rows.space, logged[0]) : { singles: [], grids: [] };
  const overRows = [{ ...heatMap, title: `Every ${rows.noun} over time` }, trajectories];
  const banded = bandedFields(rows);
  // Its 32 rows show little of a continuous number, so then the bands come first.
  if (banded.some(({ scale }) => scale.range?.isFine)) overRows.unshift(bands);
  else if (banded.length > 0) overRows.push(bands);
  if (suitsLanes(rows)) overRows.unshift(variableLanes);
  return {
    singles: singles.length,
    panels: variables(singles),
    grids: grids.map((grid) => ({ kind: valueGrid(grid), grid })),
    overRows: rows.count > 0 ? overRows.map(withPhases) : [],
  };
}

/** The other charts of a scene, each false where it does not apply. */
export function commonCharts(scene: RunScene): {
  fitness: Kind;
} & Record<'gap' | 'drift' | 'feasibility' | 'bars' | 'convergence', Kind | false> {
  const { rows, start, logged, points, current } = scene;
  return {
    fitness: start.objectives ? HYPERVOLUME : FITNESS,
    gap: !start.objectives && hasLateGains(scene) && GAP,
    drift: !start.objectives && rows.areBits && isPureDrift(start, logged) && drift,
    feasibility: points.some(({ feasible }) => feasible !== undefined) && FEASIBILITY,
    bars: rows.areBits && (rows.areRecentShares || current.among !== undefined ? SHARES : bars),
    // A frame's entropy and margins are those of its bits.
    convergence: (!rows.space || (rows.space.isBinary && !logged[0].chances)) && CONVERGENCE,
  };
}

/** The charts along a front. There is at least one. */
export function alongCharts({ lanes, hasMap }: Along): FigureKind<AlongScene>[] {
  return [...(lanes.length > 0 ? [alongLanes] : []), ...(hasMap ? [alongMap] : [])];
}

/** The charts of cumulation, if the run has it, and their scene. */
export function gateCharts(whole: RunScene): { kinds: Kind[]; scene: RunScene } {
  // A model of independent bits gates the bits, whatever they encode.
  const scene = whole.logged[0].chances ? whole : byBit(whole);
  return { kinds: scene.frames.some(({ paths }) => paths) ? [gateMap, gatePaths] : [], scene };
}

/** The recorded evaluations, with a place for each of `shown`. */
export function dotsOf(
  state: RunState,
  shown: Input[],
  genesOf: ReturnType<typeof inputsOf>['genesOf'],
  { solution = solutionOf(state), objective = 0 }: { solution?: string; objective?: number } = {},
): Dot[] {
  const answer = solution === undefined ? undefined : Uint8Array.from(solution, Number);
  return Array.from(givenAndRecorded(state), (each, index) => {
    const { evaluation, fitness, bits } = each;
    const genes = genesOf(bits);
    return {
      evaluation,
      ...(evaluation === 0 && { spread: index }),
      status: statusOf(each),
      fitness: each.objectives?.[objective] ?? fitness,
      isAnswer: answer?.every((bit, i) => bit === bits[i]) ?? false,
      places: shown.map((input) => input.placeOf(genes)),
    };
  });
}

interface RunChart {
  name: string;
  choose(): Chosen;
}

/** All the charts of a whole run at its end, the main one first. */
export function runCharts(state: RunState, logTime: boolean): RunChart[] {
  const whole = new Inspection({ logTime }, () => undefined).sceneOf(state);
  if (!whole) return [];
  const named = (kind: FigureKind<unknown>, scene: unknown = whole, name = kind.name): RunChart => ({
    name,
    choose: () => ({ kind, scene }),
  });
  const { overRows, singles, panels, grids } = variableCharts(whole);
  // An export's default is the heat map, even where the view puts others before it.
  const isHeatMap = ({ name }: Kind): number => Number(name === heatMap.name);
  const kinds = [
    ...overRows.toSorted((a, b) => isHeatMap(b) - isHeatMap(a)),
    ...Object.values(commonCharts(whole)),
    singles > 0 && panels,
  ];
  const gates = gateCharts(whole);
  const { linkage, start } = whole;
  const { inputs, genesOf } = inputsOf(start);
  const fronts = frontSceneOf({ ...whole, actions: undefined });
  const { front: last, objectives = [] } = whole.tradeOff ?? {};
  const along = last?.found.length ? alongFront(whole, last, priceOf(objectives)) : undefined;
  return [
    ...(fronts ? [named(front, fronts)] : []),
    ...(along ? alongCharts(along).map((kind) => named(kind, { run: whole, along })) : []),
    ...kinds.flatMap((kind) => (kind ? named(kind) : [])),
    ...gates.kinds.map((kind) => named(kind, gates.scene)),
    ...(linkage ? [named(interactions, { linkage, units: unitsOf(start) })] : []),
    ...grids.map(({ kind, grid }) => named(kind, whole, `grid:${grid.name}`)),
    ...(countRecorded(state) > 0 ? inputs : []).map((input, bit) => ({
      name: `scatter:${start.variables ? input.name : bit}`,
      choose: () => ({
        kind: scatter(input, 0, start.objectives?.[0].name),
        scene: dotsOf(state, [input], genesOf),
      }),
    })),
  ];
}
