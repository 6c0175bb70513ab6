// What changes along a front, in words.
import { extent, groups, range } from 'd3-array';
import type { FrontSnapshot, StartEvent } from '../records/events.js';
import { stringOf } from '../records/fronts.js';
import type { Field } from '../space/field.js';
import type { Objective } from '../space/objectives.js';
import type { NumberRange } from '../space/scale.js';
import { SearchSpace } from '../space/search-space.js';
import { cellLabels } from '../space/value-names.js';
import { LABEL_DIGITS, MOST_DIGITS } from '../space/value-text.js';
import {
  type Course,
  courseOf,
  orderOfCourses,
  priceOf,
  type Stop,
  stopsOf,
} from '../statistics/along-front.js';
import { ranksOf } from '../statistics/ranks.js';
import { formatCount, formatNumber, listOf } from './wording.js';

type Facts = Pick<StartEvent, 'bits' | 'labels' | 'variables' | 'objectives'>;

const MOST_LISTED = 5;
/** A finding takes more words than a name. */
const MOST_FINDINGS = 3;
const OBJECTIVE_DIGITS = 6;
/** A number tends one way from this rank correlation with the objective, over at least this many solutions. */
const TREND = { correlation: 0.8, solutions: 6 };
/** A number that keeps within this share of its scale stays put. */
const NARROW = 0.1;

/** A bit, a flag or an item of a subset. */
interface Switch extends Course {
  name: string;
}

/** What one variable does: the value that all share, a way that it follows the objective, or neither. */
interface Finding {
  kind: 'shared' | 'follows' | 'varies';
  /** It follows the name. */
  text: string;
  name: string;
}

/** Whether each of a field's genes is a yes or no with a label of its own. */
export const hasSwitches = (field: Field): boolean => field.members !== undefined || field.isPlainBits;

/** What all members share, what changes as one objective rises, and what follows no order: a sentence for each. */
export function describeAlongFront(
  start: Facts,
  front: FrontSnapshot,
  objective = priceOf(start.objectives as Objective[]),
): string[] {
  const count = front.found.length;
  if (count < 2) return count === 1 ? ['The front is a single solution, so nothing changes along it.'] : [];
  const stops = stopsOf(front, objective);
  const strings = stops.map(({ member }) => stringOf(front, start.bits, member));
  const { switches, findings } = start.variables
    ? readVariables(SearchSpace.of(start.variables), strings, stops)
    : { switches: readBits(start, strings, stops), findings: [] };
  const ordered = orderOfCourses(switches).map((index) => switches[index]);
  const those = (kind: Course['kind']): Switch[] => ordered.filter((each) => each.kind === kind);
  const found = (kind: Finding['kind']): Finding[] => findings.filter((each) => each.kind === kind);
  const areNumbered = !start.variables && !start.labels;
  const nameAll = (some: Switch[], word = 'and'): string =>
    (areNumbered ? (some.length > 1 ? 'bits ' : 'bit ') : '') +
    listOf(
      some.map(({ name }) => name),
      MOST_LISTED,
      word,
    );
  const change = (kind: Course['kind'], ...verbs: string[]): string | false =>
    those(kind).length > 0 && describeTurns(those(kind), stops, nameAll, verbs);

  const solutions = `${count === 2 ? 'Both' : `All ${formatCount(count)}`} solutions${front.thinned ? ' of the thinned front' : ''}`;
  const shared = [
    ...those('always').map(({ name }) => name),
    ...found('shared').map(({ name, text }) => `${name} ${text}`),
  ];
  const had = areNumbered
    ? nameAll(those('always'))
    : listOf(shared, found('shared').length > MOST_LISTED ? MOST_FINDINGS : MOST_LISTED);
  const lacked = those('never').length > 0 && nameAll(those('never'), 'or');
  const rising = [
    change('comesIn', 'comes in', 'come in'),
    change('dropsOut', 'drops out', 'drop out'),
    ...clausesOf(found('follows')),
  ].filter(Boolean);
  const unsettled = those('comesAndGoes');
  const unsteady = ordered.filter(({ kind, wavers }) => wavers && kind !== 'comesAndGoes');
  const unordered = [
    unsteady.length > 0 &&
      `${nameAll(unsteady)} ${unsteady.length > 1 ? 'are on and off before they settle' : 'is on and off before it settles'}`,
    unsettled.length > 0 &&
      `${nameAll(unsettled)} ${unsettled.length > 1 ? 'come and go' : 'comes and goes'}`,
    ...clausesOf(found('varies')),
  ].filter(Boolean);
  const { name } = (start.objectives as Objective[])[objective];
  return [
    shared.length > 0
      ? `${solutions} have ${had}${lacked ? `, and ${count === 2 ? 'neither' : 'none'} has ${lacked}` : ''}.`
      : lacked && `${solutions} do without ${nameAll(those('never'))}.`,
    rising.length > 0 &&
      `As ${name} rises${front.thinned && shared.length === 0 && !lacked ? ' along the thinned front' : ''}, ${rising.join('; ')}.`,
    unordered.length > 0 &&
      `${rising.length > 0 ? 'Along the way' : 'From one solution to the next'}, ${unordered.join('; ')}.`,
  ].filter((sentence) => sentence !== false);
}

function readBits({ bits, labels }: Facts, strings: Uint8Array[], stops: Stop[]): Switch[] {
  return range(bits).map((bit) => ({
    name: labels ? labels[bit] || `bit ${bit}` : String(bit),
    ...courseOf(stops, (place) => strings[place][bit] === 1),
  }));
}

function readVariables(
  space: SearchSpace,
  strings: Uint8Array[],
  stops: Stop[],
): { switches: Switch[]; findings: Finding[] } {
  const solutions = strings.map((string) => {
    const genes = new Float64Array(space.genes);
    space.read(string, genes);
    return space.normalised(genes);
  });
  const sets = space.fields.filter(({ members }) => members);
  // The items of a lone subset need no more than their names, unless those are numbers.
  const namesOf = (field: Field): string[] =>
    sets.length === 1 && field === sets[0] && field.valueNames().every((name) => Number.isNaN(Number(name)))
      ? field.valueNames()
      : cellLabels(field);
  return {
    switches: space.fields.filter(hasSwitches).flatMap((field) =>
      namesOf(field).map((name, item) => ({
        name,
        ...courseOf(stops, (at) => solutions[at][field.gene + item] === 1 && field.appliesIn(solutions[at])),
      })),
    ),
    findings: space.fields.flatMap((field) => (hasSwitches(field) ? [] : readField(field, solutions, stops))),
  };
}

/** "a comes in at 2, then b and c at 5" */
function describeTurns(
  switches: Switch[],
  stops: Stop[],
  nameAll: (some: Switch[]) => string,
  [one, many]: string[],
): string {
  const turns = groups(switches, ({ from }) => from);
  const shown = turns.length > MOST_LISTED + 1 ? turns.slice(0, MOST_LISTED) : turns;
  const phrases = shown.map(([from, some], i) => {
    const verb = i > 0 ? '' : ` ${some.length > 1 ? many : one} for good`;
    return `${i === 1 ? 'then ' : ''}${nameAll(some)}${verb} at ${valueAt(stops[from])}`;
  });
  const later = switches.length - shown.flatMap(([, some]) => some).length;
  if (later > 0) phrases.push(`and ${formatCount(later)} more`);
  return phrases.join(', ');
}

const valueAt = ({ value }: Stop): string => formatNumber(value, OBJECTIVE_DIGITS);

function clausesOf(findings: Finding[]): string[] {
  const shown = findings.length > MOST_FINDINGS + 1 ? findings.slice(0, MOST_FINDINGS) : findings;
  const more = findings.length - shown.length;
  return [
    ...shown.map(({ name, text }) => `${name} ${text}`),
    ...(more > 0 ? [`${formatCount(more)} more variables change too`] : []),
  ];
}

/** Nothing is said of a variable that no member has. */
function readField(field: Field, solutions: Float64Array[], all: Stop[]): Finding | [] {
  const { name, gene, genes, scale } = field;
  const places = range(all.length).filter((place) => field.appliesIn(solutions[place]));
  if (places.length === 0) return [];
  const where = places.length < all.length ? ' where it applies' : '';
  const first = solutions[places[0]];
  const changing = range(gene, gene + genes).filter((at) =>
    places.some((place) => solutions[place][at] !== first[at]),
  ).length;
  const isConstant = changing === 0;
  if (!field.isScalar) {
    if (isConstant && !where) return { kind: 'shared', name: 'the same', text: name };
    const part = field.isOrdering && changing < genes ? ` in ${changing} of its ${genes} positions` : '';
    return { kind: 'varies', name, text: (isConstant ? 'is the same' : `differs${part}`) + where };
  }
  const names = scale.ordered ? [] : field.valueNames();
  const textOf = (level: number): string =>
    scale.ordered ? formatNumber(Number(scale.valueAt(level)), LABEL_DIGITS) : names[level];
  const levels = places.map((place) => solutions[place][gene]);
  if (isConstant)
    return where
      ? { kind: 'varies', name, text: `is ${textOf(levels[0])}${where}` }
      : { kind: 'shared', name, text: `= ${textOf(levels[0])}` };
  const stops = places.map((place) => all[place]);
  const { kind, text } = scale.ordered ? readNumber(field, levels, stops) : readChoice(levels, stops, textOf);
  return kind === 'shared' && where
    ? { kind: 'varies', name, text: `is ${text}${where}` }
    : { kind, name, text: text + where };
}

function readNumber({ scale }: Field, levels: number[], stops: Stop[]): Omit<Finding, 'name'> {
  const [least, most] = extent(levels) as [number, number];
  const ends = [least, most].map((level) => Number(scale.valueAt(level)));
  const isNarrow =
    (scale.range as NumberRange).isFine && scale.positionOf(most) - scale.positionOf(least) <= NARROW;
  const [rounded, other] = ends.map((end) => formatNumber(end, LABEL_DIGITS));
  if (isNarrow && rounded === other) return { kind: 'shared', text: `near ${rounded}` };
  const [low, high] = tellApart(ends);
  const byValue = groups(range(levels.length), (place) => stops[place].value).map(
    ([, tied]) => extent(tied, (place) => levels[place]) as [number, number],
  );
  const steps = byValue.slice(1).map((next, i) => [byValue[i], next]);
  if (steps.length > 0 && steps.every(([last, next]) => last[1] <= next[0]))
    return { kind: 'follows', text: `rises from ${low} to ${high}` };
  if (steps.length > 0 && steps.every(([last, next]) => last[0] >= next[1]))
    return { kind: 'follows', text: `falls from ${high} to ${low}` };
  const between = `between ${low} and ${high}`;
  if (isNarrow) return { kind: 'shared', text: between };
  const trend =
    levels.length < TREND.solutions
      ? 0
      : rankCorrelation(
          levels,
          stops.map(({ value }) => value),
        );
  return Math.abs(trend) >= TREND.correlation
    ? { kind: 'follows', text: `tends to ${trend > 0 ? 'rise' : 'fall'}, ${between}` }
    : { kind: 'varies', text: `varies ${between}` };
}

/** Two different numbers, with as few digits as show that. */
function tellApart(ends: number[]): string[] {
  for (let digits = LABEL_DIGITS; ; digits++) {
    const [low, high] = ends.map((end) => formatNumber(end, digits));
    if (low !== high || digits === MOST_DIGITS) return [low, high];
  }
}

/** NaN where either does not vary. */
function rankCorrelation(a: number[], b: number[]): number {
  const [x, y] = [a, b].map((values) => ranksOf(values).map((rank) => rank - (values.length + 1) / 2));
  const dot = (u: number[], v: number[]): number => u.reduce((sum, each, i) => sum + each * v[i], 0);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

function readChoice(
  levels: number[],
  stops: Stop[],
  textOf: (level: number) => string,
): Omit<Finding, 'name'> {
  const turns = range(1, levels.length).filter((place) => levels[place] !== levels[place - 1]);
  if (turns.length >= MOST_LISTED || turns.some((place) => stops[place].value === stops[place - 1].value))
    return { kind: 'varies', text: `varies among ${listOf([...new Set(levels)].map(textOf), MOST_LISTED)}` };
  const steps = turns.map((place) => `to ${textOf(levels[place])} at ${valueAt(stops[place])}`);
  return { kind: 'follows', text: `goes from ${textOf(levels[0])} ${steps.join(', then ')}` };
}
