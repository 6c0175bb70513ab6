// What the front chart draws from, and the same in words and as a table.
import { describeSolution } from '../../../src/format/answer.js';
import { frontRows } from '../../../src/format/evaluations.js';
import { evaluationCell } from '../../../src/format/history.js';
import { countOf } from '../../../src/format/wording.js';
import type { Best, FrontSnapshot, StartEvent } from '../../../src/records/events.js';
import { balancedOf, membersOf } from '../../../src/records/fronts.js';
import type { Objective } from '../../../src/space/objectives.js';
import { describeLimits } from '../../plot/trade-off-phrases.js';
import type { Limits } from '../../plot/trade-off.js';
import type { Table } from '../toolkit/picture.js';
import type { RunScene, SceneActions } from '../toolkit/scene.js';

/** With more bits or variables than this, a table has one column for the whole solution. */
const MOST_COLUMNS = 256;

/** One run's front. */
export interface FrontLayer {
  start: StartEvent;
  front?: FrontSnapshot;
  /** Where runs are compared: the run's name, and its place among them, which gives its colour. */
  run?: { name: string; index: number };
}

/** All the layers have these objectives, in this order. */
export interface FrontScene {
  objectives: Objective[];
  layers: FrontLayer[];
  /** Drawn faintly behind an earlier front. */
  later?: FrontSnapshot;
  answer?: Best;
  limits?: Limits;
  actions?: Pick<SceneActions, 'pick' | 'limit'>;
}

/** Undefined for a run with one objective. */
export function frontSceneOf({ start, tradeOff, actions }: RunScene): FrontScene | undefined {
  if (!tradeOff) return undefined;
  const { objectives, front, latest, answer, limits } = tradeOff;
  const later = latest === front ? undefined : latest;
  return { objectives, layers: [{ start, front }], later, answer, limits, actions };
}

export function captionOf(
  { objectives, layers, later, limits = [], actions }: FrontScene,
  isPrint: boolean,
): string {
  const counts = layers.map(({ front: shown, run }) => {
    const count = shown?.found.length ?? 0;
    if (count === 0)
      return `${run ? `${run.name} has no` : 'No'} feasible solution ${later ? 'logged this early' : 'so far'}`;
    const size = countOf(count, 'solution');
    if (run) return `${run.name} ${shown?.thinned ? 'is thinned to' : 'has'} ${size}`;
    const when = later ? ` after ${countOf(shown?.evaluations ?? 0, 'evaluation')}` : '';
    return (shown?.thinned ? `Thinned evenly to ${size}` : size) + when;
  });
  const form = objectives.length > 2 ? ['each is a line, and the top is best'] : [];
  // In a page, the limits stand in their boxes.
  let hint = actions ? ['click one, or drag along an axis for a limit'] : [];
  if (isPrint) hint = describeLimits(objectives, limits).map((limit) => `limited to ${limit}`);
  const noise = layers.some((layer) => layer.front?.samples)
    ? [`means under noise${objectives.length === 2 ? ', ± a standard error' : ''}`]
    : [];
  const isEmpty = layers.every((layer) => !layer.front?.found.length);
  return [...counts, ...(isEmpty ? [] : [...noise, ...hint, ...form])].join('; ');
}

export function tableOf({ objectives, layers }: FrontScene): Table {
  const isCompared = layers.some(({ run }) => run);
  const [{ start: only, front }] = layers;
  if (!isCompared && front && (only.variables?.length ?? only.bits) <= MOST_COLUMNS)
    return frontRows({ start: only, best: balancedOf(front, only) ?? null }, front);
  return {
    columns: [
      ...(isCompared ? ['Run'] : []),
      ...objectives.map(({ name }) => name),
      'evaluation',
      'solution',
    ],
    rows: layers.flatMap(({ start, front: shown, run }) =>
      (shown ? membersOf(shown, start) : []).map((member) => [
        ...(run ? [run.name] : []),
        ...objectives.map(({ name }) => member.objectives?.[name] ?? null),
        evaluationCell(member),
        describeSolution(start, member.bits),
      ]),
    ),
  };
}
