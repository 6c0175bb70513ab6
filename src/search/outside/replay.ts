import type { Outside } from '../../records/outside.js';
import type { Desk, Proposing, SavedDesk } from './desk.js';

/**
 * The desk as the last round left it: from a saved one or the last fresh start, with the rounds since played again.
 * Undefined if the saved one does not fit or it now asks for other solutions, as after an edit of the code or an update of the algorithm.
 */
export function* replayed(
  create: () => Desk,
  { rounds, solutions }: Outside,
  saved?: { rounds: number; read(): SavedDesk },
): Proposing<Desk | undefined> {
  const desk = create();
  const from = saved?.rounds ?? rounds.findLastIndex(({ afresh }) => afresh);
  if (from < 0) return undefined;
  desk.skipTo(from);
  try {
    if (saved) desk.restore(saved.read());
  } catch {
    return undefined;
  }
  for (let round = from; round < rounds.length; round++) {
    const { wanted, afresh, asked, told } = rounds[round];
    const { strings } = yield* desk.propose(wanted, afresh, told);
    const logged = solutions.slice(asked, rounds[round + 1]?.asked);
    if (strings.length !== logged.length || logged.some(({ bits }, j) => bits !== strings[j]))
      return undefined;
  }
  return desk;
}
