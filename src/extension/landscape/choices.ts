import type { LandscapeSummary, Query } from '../../analysis/reports.js';
import type { Objective } from '../../space/objectives.js';
import type { Choices, Topic } from '../../protocol/landscape.js';
import type { Frame } from '../../records/events.js';
import { probabilitiesOf } from '../../records/frame.js';

export type Queries = { [Kind in Topic]?: Query<Kind> };

export const FIRST_CHOICES: Choices = {
  objective: null,
  pair: [0, 1],
  hold: 'start',
  pinned: {},
  log: null,
  frame: null,
  from: null,
  rule: {},
};

/** The choices that still make sense once the file has this many bits. */
export function fitted(choices: Choices, bits: number): Choices {
  const pinned = Object.fromEntries(Object.entries(choices.pinned).filter(([bit]) => Number(bit) < bits));
  const fits = choices.pair.every((bit) => bit < bits);
  return { ...choices, pinned, ...(!fits && { pair: FIRST_CHOICES.pair, from: null }) };
}

/** The chosen probability of each bit. Holding the others at 0 or 1 leaves the pair at its start. */
export function pointOf({ bits, options }: LandscapeSummary, choices: Choices, frame?: Frame): Float64Array {
  const { initial } = options;
  const { pair, hold, pinned, from } = choices;
  const startOf = (bit: number): number => (typeof initial === 'number' ? initial : initial[bit]);
  const fixed = hold === 'zeros' || hold === 'ones';
  const point =
    hold === 'frame' && frame
      ? probabilitiesOf(frame)
      : Float64Array.from({ length: bits }, (_, bit) =>
          fixed && !pair.includes(bit) ? Number(hold === 'ones') : startOf(bit),
        );
  for (const [bit, probability] of Object.entries(pinned)) point[Number(bit)] = probability;
  from?.forEach((probability, axis) => (point[pair[axis]] = probability));
  return point;
}

/** The `queries` about the chosen objective. They wait until the file's are known, and one of several is chosen. */
export function aboutObjective(
  queries: Queries,
  objectives: Objective[] | null,
  chosen: string | null,
): Queries {
  const objective = objectives?.find(({ name }) => name === chosen)?.name;
  const isOpen = !objectives || (objectives.length > 0 && objective === undefined);
  const aimed = isOpen
    ? []
    : Object.entries(queries).map(([topic, query]) => [topic, { ...query, objective }]);
  return { objectives: {}, ...Object.fromEntries(aimed) };
}

/**
 * What the page needs to know. Without a point in the space of bits, nothing of the theory can be asked.
 * The summary is asked for with the rule that is `onTrial`.
 */
export function queriesOf(
  { rule, pair, from }: Choices,
  point: Float64Array | null,
  onTrial = rule,
): Queries {
  // The file's own rule comes first, so that the controls appear even if the chosen one is refused.
  if (!point) return { summary: { rule: {} }, interactions: {} };
  const at = Array.from(point);
  // The pair's own entries are set to ½, so that moving them does not ask for the same field again.
  const plane = { rule, pair, held: at.map((probability, bit) => (pair.includes(bit) ? 0.5 : probability)) };
  return {
    summary: { rule: onTrial },
    step: { rule, at },
    interactions: {},
    ...(at.length > 1 && { field: plane, basins: plane, ...(from && { paths: { ...plane, from } }) }),
  };
}
