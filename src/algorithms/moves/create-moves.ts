import type { Field } from '../../space/field.js';
import type { Move, MoveFamily } from '../../space/moves/move.js';
import { orderingMoves } from '../../space/moves/ordering-moves.js';
import type { Random } from '../../space/random.js';
import { fieldKindOf, KINDS } from '../../space/variables.js';
import { withForkMoves } from './fork-moves.js';
import type { Partners } from './partners.js';
import { setMoves } from './set-moves.js';
import type { Solution } from './solution.js';

const FAMILIES = [...new Set(KINDS.flatMap((kind) => ('moves' in kind && kind.moves) || []))];

/** All orderings move as one family, whatever their kind, so that their links are numbered together. */
const familyOf = ({ isOrdering, variable }: Field): MoveFamily | undefined =>
  isOrdering ? orderingMoves : fieldKindOf(variable).moves;

/** Every move that the solution's space allows. Those of sets come first. */
export function createMoves(solution: Solution, random: Random, partners?: Partners): Move[] {
  const { space, genes } = solution;
  const ofKinds = FAMILIES.flatMap((family) => {
    const fields = space.fields.filter((field) => !field.isSelector && familyOf(field) === family);
    return family(fields, genes, random, solution);
  });
  return withForkMoves([...setMoves(solution, random, partners), ...ofKinds], solution, random);
}
