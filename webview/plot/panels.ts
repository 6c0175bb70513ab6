import type { Field } from '../../src/space/field.js';
import { ABSENT } from './favourites.js';
import { type Histogram, laneOf } from './lanes.js';

/** Up to this many values of a number, each has its name, as every choice and item has. */
const NAMED_VALUES = 5;

/** One variable's histogram. Places run from 0 at its left to 1 at its right. */
export interface Panel {
  name: string;
  title: string;
  bars: { name: string; from: number; to: number; ends: (string | number)[]; probability: number }[];
  /** One for each bar if `isNamed`, or else spread from end to end. */
  labels: string[];
  isNamed: boolean;
  /** The places of the solution's value or members. */
  marks: number[];
}

/** The panel of a field whose lane has a histogram. `genes` are the solution's. */
export function panelOf(field: Field, chances: Uint16Array, genes?: Float64Array): Panel {
  const { name, scale } = field;
  const { names, edges, placeOf, textAt, probabilityAt, answerIn } = laneOf(field).histogram?.(
    field,
  ) as Histogram;
  const bars = names.map((text, bar) => {
    const [from, to] = [edges[bar], edges[bar + 1]];
    return {
      name: text,
      from: placeOf(from),
      to: placeOf(to),
      ends: scale.ordered ? [from, to - 1].map((level) => Number(scale.valueAt(level))) : [text, text],
      probability: probabilityAt(bar, chances),
    };
  });
  const count = edges[names.length];
  const isLog = scale.range?.isLog;
  const isNamed = !scale.range || (count <= NAMED_VALUES && !isLog);
  const isAbsent = genes && !field.appliesIn(genes);
  const answer = genes && !isAbsent ? answerIn(genes) : undefined;
  return {
    name,
    title: isAbsent ? `${name} ${ABSENT}` : answer ? `${name} = ${answer.text}` : name,
    bars,
    labels: isNamed ? names : [textAt(0), ...(isLog ? ['log scale'] : []), textAt(count - 1)],
    isNamed,
    marks: answer?.levels.map((level) => (placeOf(level) + placeOf(level + 1)) / 2) ?? [],
  };
}
