// Keeps a crowd of runners-up from making a value look wanted that none of the best solutions has.

/** The solutions by rank, each with a whole number below `values` in every place. */
export interface Ballots {
  rows: ArrayLike<number>[];
  /** How many of the first rows tie for the best. */
  ties: number;
  values: number;
  /** 1 for a place whose values are stretches of a number, where the next stretch is no other side. */
  isStretch?: Uint8Array;
}

/** The most rows, from the first on, among which a value of the best leads or shares the lead in every place. */
export function countAgreeing(ballots: Ballots): number {
  const { rows, ties } = ballots;
  const places = rows[0].length;
  const votes = new Int32Array(ballots.values);
  let among = rows.length;
  // Dropping a row can turn a place that has passed, so it goes round until all have passed in a row.
  for (let place = 0, passed = 0; passed < places && among > ties;) {
    if (isOutvoted(ballots, among, place, votes)) {
      among--;
      passed = 0;
    } else {
      passed++;
      if (++place === places) place = 0;
    }
  }
  return among;
}

/** `votes` is scratch space, and is left at 0. */
function isOutvoted(
  { rows, ties, isStretch }: Ballots,
  among: number,
  place: number,
  votes: Int32Array,
): boolean {
  const own = rows[0][place];
  for (let rank = 0, needed = among / 2; rank < among; rank++)
    if (rows[rank][place] === own && --needed <= 0) return false;

  let most = 0;
  for (let rank = 0; rank < among; rank++) most = Math.max(most, ++votes[rows[rank][place]]);
  const reach = isStretch?.[place] ?? 0;
  let leads = false;
  for (let rank = 0; rank < ties; rank++) {
    const value = rows[rank][place];
    const last = Math.min(votes.length - 1, value + reach);
    for (let near = Math.max(0, value - reach); near <= last; near++) leads ||= votes[near] === most;
  }
  for (let rank = 0; rank < among; rank++) votes[rows[rank][place]] = 0;
  return !leads;
}
