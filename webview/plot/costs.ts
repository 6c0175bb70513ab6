// The parts of an answer, by what it costs to change one.
import { groups } from 'd3-array';
import type { PartCost } from '../../src/analysis/reports.js';
import { formatNumber } from '../../src/format/wording.js';
import { shorten } from './labels.js';

const NAME_LENGTH = 80;
const DIGITS = 3;

const HEADINGS = {
  gains: 'Better if changed',
  heldBack: 'Held, but better if changed',
  breaks: 'Infeasible if changed',
  loses: 'Worse if changed',
  spare: 'Set, but free to change',
  free: 'Free to change',
  held: 'Held, and no better if changed',
};
type Kind = keyof typeof HEADINGS;

function kindOf({ loss, isSet, isHeld }: PartCost): Kind {
  if (isHeld) return loss !== null && loss < 0 ? 'heldBack' : 'held';
  if (loss === null) return 'breaks';
  if (loss === 0) return isSet ? 'spare' : 'free';
  return loss < 0 ? 'gains' : 'loses';
}

/** The groups that have members. `parts` have the largest loss first, and each group has its largest amount first. */
export function groupByCost(parts: PartCost[]): { kind: Kind; heading: string; members: PartCost[] }[] {
  return (Object.keys(HEADINGS) as Kind[]).flatMap((kind) => {
    const members = parts.filter((part) => kindOf(part) === kind);
    if (kind === 'gains' || kind === 'heldBack') members.reverse();
    return members.length > 0 ? { kind, heading: HEADINGS[kind], members } : [];
  });
}

/** Such as "depth by 5; tools: axe by 3, saw by 1". A variable's items stand together, under its name. */
export function listCosts(members: PartCost[]): string {
  const hasItems = members.some(({ variable }) => variable !== undefined);
  return groups(members, (part) => part.variable ?? part)
    .map(([, parts]) => {
      const { variable } = parts[0];
      const heading = variable === undefined ? '' : `${variable}: `;
      return heading + parts.map((part) => withAmount(part, part.name.slice(heading.length))).join(', ');
    })
    .join(hasItems ? '; ' : ', ');
}

function withAmount(part: PartCost, name: string): string {
  const amount = part.loss && kindOf(part) !== 'held' ? formatNumber(Math.abs(part.loss), DIGITS) : undefined;
  return shorten(name, NAME_LENGTH) + (amount ? ` by ${amount}` : '');
}
