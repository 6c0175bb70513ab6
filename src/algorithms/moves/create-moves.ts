import type { Move } from '../../space/moves/move.js';
import type { Random } from '../../space/random.js';
import { fieldKindOf, KINDS } from '../../space/variables.js';
import { withForkMoves } from './fork-moves.js';
import type { Partners } from './partners.js';
import { setMoves } from './set-moves.js';
import type { Solution } from './solution.js';

const FAMILIES = [...new Set(KINDS.flatMap((kind) => ('moves' in kind && kind.moves) || []))];

/** Every move that the solution's space allows. Those of sets come first. */
export function createMoves(solution: Solution, random: Random, partners?: Partners): Move[] {
  const { space, genes } = solution;
  const ofKinds = FAMILIES.flatMap((family) => {
    const fields = space.fields.filter(
      ({ variable, isSelector }) => !isSelector && fieldKindOf(variable).moves === family,
    );
    return family(fields, genes, random);
  });
  return withForkMoves([...setMoves(solution, random, partners), ...ofKinds], solution, random);
}
