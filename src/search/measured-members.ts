import type { ShownFront } from './front-answer.js';
import type { Contender } from './front-contenders.js';

/** A few calls may agree by chance, so a standard error rests on at least this many degrees of freedom. */
const LEAST_DEGREES = 8;

/** Each with the means of its fresh calls and their standard errors. One that has none keeps its first calls, with errors of NaN. */
export function measuredMembers(contenders: Contender[]): ShownFront['members'] {
  const repeated = contenders.filter(({ fresh }) => fresh.count > 0);
  const variances = (contenders[0]?.costs ?? []).map((_, k) => variancesIn(repeated, k));
  return contenders.map((contender) => {
    const { packed, evaluation, costs, calls, fresh } = contender;
    return {
      packed,
      evaluation,
      costs: [...(fresh.count > 0 ? fresh.means : costs)],
      samples: fresh.count || calls,
      errors: variances.map((each) => Math.sqrt((each.get(contender) ?? NaN) / fresh.count)),
    };
  });
}

/** One with too few calls shares those of its neighbours in that objective, since noise often grows with the value. */
function variancesIn(contenders: Contender[], objective: number): Map<Contender, number> {
  const inOrder = contenders.toSorted((a, b) => a.fresh.means[objective] - b.fresh.means[objective]);
  const varianceAt = (place: number): number => {
    let [squares, degrees] = [0, 0];
    for (let step = 0; step < inOrder.length && degrees < LEAST_DEGREES; step++) {
      for (const near of step === 0 ? [place] : [place - step, place + step]) {
        const { fresh } = inOrder[near] ?? {};
        squares += fresh?.squares[objective] ?? 0;
        degrees += fresh ? fresh.count - 1 : 0;
      }
    }
    return squares / degrees;
  };
  return new Map(inOrder.map((contender, place) => [contender, varianceAt(place)]));
}
