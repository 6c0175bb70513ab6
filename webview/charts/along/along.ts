// A front laid out as the charts over time lay out a run, with a column for each member.
import { range, sort } from 'd3-array';
import { hasSwitches } from '../../../src/format/along-front.js';
import type { Frame, FrontSnapshot } from '../../../src/records/events.js';
import { stringOf } from '../../../src/records/fronts.js';
import type { Objective } from '../../../src/space/objectives.js';
import { courseOf, orderOfCourses, type Stop, stopsOf } from '../../../src/statistics/along-front.js';
import type { Range } from '../../plot/range.js';
import { bitRows, certainFrame, type Rows, rowsOfSolutions } from '../../plot/rows.js';
import { indexIn } from '../../plot/trade-off.js';
import type { RunScene } from '../toolkit/scene.js';
import { MOST_ITEMS, type Strip, stripsOf } from '../variables/variable-lanes.js';

const MOST_LANES = 24;

export interface Along {
  front: FrontSnapshot;
  objectives: Objective[];
  /** The index of the one that orders the columns. */
  objective: number;
  /** These three have an entry for each column. A frame is certain of its member, and its `evaluations` are its column. */
  stops: Stop[];
  strings: Uint8Array[];
  frames: Frame[];
  rows: Rows;
  lanes: Strip[];
  /** More than there are lanes, if only those that change most have room. */
  wantedLanes: number;
  /** The rows of the heat map, where all are a yes or no: in the order in which they come in. */
  switches?: Uint32Array;
  hasMap: boolean;
}

export interface AlongScene {
  run: RunScene;
  along: Along;
  zoom?: { x?: Range; y?: Range };
  actions?: {
    pick(member: number): void;
    zoom(axis: 'x' | 'y', range: Range | undefined): void;
  };
}

/** The front must have a member. Lanes show the variables that are no sets, and the heat map whatever they leave. */
export function alongFront({ start, logged }: RunScene, front: FrontSnapshot, objective: number): Along {
  const stops = stopsOf(front, objective);
  const strings = stops.map(({ member }) => stringOf(front, start.bits, member));
  const rows = start.variables ? rowsOfSolutions(start.variables, logged[0]) : bitRows(start);
  const frames = strings.map((string, column) =>
    certainFrame(rows, { ...logged[0], evaluations: column }, string),
  );
  const fitting = stripsOf(rows).filter(({ field, items }) => !field.members && items <= MOST_ITEMS);
  const valued = fitting.filter(({ field }) => !hasSwitches(field));
  const wanted = valued.length > 0 && fitting.length <= MOST_LANES ? fitting : valued;
  const lanes = mostChanging(wanted, frames);
  const left = rows.groups.filter(({ field }) => !lanes.some((lane) => lane.field === field));
  const mapped = rows.space
    ? left.flatMap(({ first, count }) => range(first, first + count))
    : range(rows.count);
  const inOrder = (): Uint32Array => {
    const courses = mapped.map((row) => courseOf(stops, (column) => frames[column].probabilities[row] > 0));
    return Uint32Array.from(orderOfCourses(courses), (index) => mapped[index]);
  };
  return {
    front,
    objectives: start.objectives as Objective[],
    objective,
    stops,
    strings,
    frames,
    rows,
    lanes,
    wantedLanes: wanted.length,
    switches: left.every(({ field }) => hasSwitches(field)) ? inOrder() : undefined,
    hasMap: mapped.length > 0,
  };
}

/** As many as have room, in their order. A variable changes by the share of its rows that do. */
function mostChanging(strips: Strip[], frames: Frame[]): Strip[] {
  if (strips.length <= MOST_LANES) return strips;
  const changes = (row: number): boolean =>
    frames.some(({ probabilities }) => probabilities[row] !== frames[0].probabilities[row]);
  const ranked = sort(
    strips,
    ({ first, count }) => -range(first, first + count).filter(changes).length / count,
  );
  const kept = new Set(ranked.slice(0, MOST_LANES));
  return strips.filter((strip) => kept.has(strip));
}

/** The column of the answer, if it is in this front. */
export function pickedIn({ run, along: { front, stops } }: AlongScene): number | undefined {
  const index = indexIn(front, run.tradeOff?.answer);
  return index === undefined ? undefined : stops.findIndex(({ member }) => member === index);
}
